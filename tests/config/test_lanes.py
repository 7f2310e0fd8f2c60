import asyncio
import threading

from config.serving.gateway import Lane


def test_a_post_is_answered_before_the_pages_that_wait():
    busy, released, answered = threading.Event(), threading.Event(), []

    def respond(environ):
        busy.set()
        released.wait()
        answered.append(environ["PATH_INFO"])

    async def queue_up():
        lane = Lane(respond, threads=1)
        waiting = [lane.answer({"REQUEST_METHOD": "GET", "PATH_INFO": "under way"})]
        busy.wait()
        for method, name in (("GET", "first page"), ("GET", "second page"), ("POST", "move")):
            waiting.append(lane.answer({"REQUEST_METHOD": method, "PATH_INFO": name}))
        released.set()
        await asyncio.gather(*waiting)

    asyncio.run(queue_up())
    assert answered == ["under way", "move", "first page", "second page"]
