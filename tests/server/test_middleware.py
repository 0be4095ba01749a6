from concurrent.futures import ThreadPoolExecutor
from threading import Event

from werkzeug import Client

from app.server.middleware import SerializeRequests


def test_a_slow_request_holds_the_others_up_only_briefly():
    started, finish = Event(), Event()

    def app(environ, start_response):
        if environ["PATH_INFO"] == "/slow":
            started.set()
            assert finish.wait(10)
        start_response("200 OK", [])
        return [b"done"]

    client = Client(SerializeRequests(app))
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(client.get, "/slow")
        started.wait()
        assert (client.get("/quick").text, slow.done()) == ("done", False)
        finish.set()
        assert slow.result().text == "done"
