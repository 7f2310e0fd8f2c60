import pytest

pytestmark = pytest.mark.django_db
OFFER = "Continue in English"


@pytest.mark.parametrize(
    ("preferences", "is_offered"),
    [
        ("en-GB,en;q=0.9,fr;q=0.5", True),
        ("de-DE,de;q=0.9,en;q=0.8", True),
        ("fr;q=0.2,EN;q=0.9", True),
        ("fr-CA,en;q=0.9", False),
        ("en;q=0", False),
        ("de", False),
        (";;,=", False),
        ("", False),
    ],
)
def test_english_is_offered_to_a_browser_that_prefers_it(client, preferences, is_offered):
    page = client.get("/", headers={"Accept-Language": preferences}).text
    assert '<html lang="fr">' in page
    assert (OFFER in page.partition("<header")[0]) == is_offered


@pytest.mark.parametrize(
    ("referer", "is_offered"), [("http://testserver/", False), ("https://mail.example/", True), ("http://[", True)]
)
def test_only_the_first_page_makes_the_offer(client, referer, is_offered):
    assert (OFFER in client.get("/", headers={"Accept-Language": "en", "Referer": referer}).text) == is_offered


@pytest.mark.parametrize("language", ["en", "fr"])
def test_either_answer_leads_back_to_the_page_and_ends_the_offer(client, language):
    form = {"language": language, "next": "/de-mots/regle/"}
    page = client.post("/langue/", form, headers={"Accept-Language": "en"}, follow=True)
    assert page.redirect_chain == [("/de-mots/regle/", 302)]
    assert (f'<html lang="{language}">' in page.text, OFFER in page.text) == (True, False)
