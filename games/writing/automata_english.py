"""What automata write in English."""

STREET_TEXTS = (
    "{street}, ten past midnight. I saw everything, but I promised not to say a word. So I am writing it down.",
    "Notice to residents of {street}: what you have been seeing since Tuesday is perfectly normal. "
    "Please do not feed it.",
    "My gran always said: “The day you see that, get the washing in.” {street}, this morning: not a sheet on a line.",
    "{street}. It was the right address. But the advert had said “quiet, no surprises”.",
    "Dear Mum,\nArrived safely. {street} is exactly like the postcard. That is what worries me.",
    "{street}:\na shadow puts down its case.\nIt was due a hundred years ago.\nIt is sorry to keep us waiting.",
    "Caretaker’s report. Location: {street}. Nothing to report.\nP.S. I resign.",
    "“Can you see what I can see?”\n“No.”\n“Nor can I.”\nAnd {street} never spoke of it again.",
    "The map said {street}. The wind said otherwise. I went with the wind, and my only regret is the hat.",
    "Lost near {street}: one dream, medium-sized, answers to Norman. If you see it, please do not wake up.",
    "Every evening, {street} has the same miracle. The neighbours have got up a petition: it is too bright.",
    "{street}, end of the line. All change, please, including passengers who do not exist.",
    "They say it all began with a sneeze. The whole of {street} heard, and nobody said “bless you”. Now look.",
    "For the {street} school photo, everyone was asked to look smart. Opinions differed.",
    "I rang the bell. But this is {street}, where no one answers before the full moon. So I brought sandwiches.",
    "The forecast for {street}: sunny spells, with scattered marvels later. Take a cardigan.",
)
OTHER_TEXTS = (
    "I had a magnificent idea. It popped out for a pint of milk, and I am still waiting.",
    "Once upon a time there was a rule. It lived happily ever after, since nobody followed it.",
    "My ink is so shy:\nit blushes across the page\nand then says nothing.",
    "This text has been eaten by a snail, who found it rather slow.",
    "Chapter one: all is well.\nChapter two: a giraffe.\nChapter three: one gets used to it.",
    "I swear to tell the truth, the whole truth, just as soon as I have finished making it up.",
    "“Who left the sea running?”\n“Not me,” said the lighthouse, looking away. And away. And away.",
    "Recipe: take three minutes, whisk until stiff, fold in one memory. Serve before it sinks.",
    "The hourglass and I have an understanding: it doesn’t rush me, and I don’t mention the beach.",
    "Will swap one full stop, hardly used, for three little dots…",
    "This morning my shadow set off without me. It left a note: “Gone ahead. You were standing in my dark.”",
    "I am only an automaton, but last night I dreamt of a comma. Ever since, I pause, for breath, everywhere.",
    "The answer is in the drawer. The drawer is in the dresser. The dresser has moved house.",
    "We are sorry to announce that the end of this story is delayed by approximately twenty minutes.",
    "A rare word flew in at the window. I made a grab for it, and was left holding a silent K.",
    "All this happened on the thirty-second of December. Look it up, if you don’t believe me.",
)
