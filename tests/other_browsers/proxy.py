"""The browsers' only way to the network. It leads every name under .test to one server.

A page at such a name is not a secure context, just as on a classroom network. WebKit's driver
cannot report script errors, so the proxy also starts each page with a script that notes them.
"""

from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Thread

from werkzeug import Request, Response
from werkzeug.serving import make_server

# The faults are kept in the tab's storage, so that they outlast the page.
WATCHER = """
var notedFaults = () => sessionStorage.faults ?? "";
const noteFault = (text) => (sessionStorage.faults = `${notedFaults()}${location}: ${text}\\n`);
addEventListener("error", (e) => noteFault(e.message ?? e.target.outerHTML), true);
addEventListener("unhandledrejection", (e) => noteFault(e.reason));
addEventListener("securitypolicyviolation", (e) => noteFault(e.violatedDirective));
"""
CHARSET = b'<meta charset="utf-8">'


@contextmanager
def proxy_to(server):
    """Give the proxy's host and port."""

    @Request.application
    def forward(request):
        if not request.host.endswith(".test"):
            return Response(status=403)
        if request.path == "/watcher.js":
            return Response(WATCHER, mimetype="text/javascript")
        headers = dict(request.headers) | {"Accept-Encoding": "identity"}
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
            connection.request(request.method, request.full_path, request.get_data(), headers)
            reply = connection.getresponse()
            body = reply.read().replace(CHARSET, CHARSET + b'<script src="/watcher.js"></script>')
            return Response(body, reply.status, reply.getheaders())

    proxy = make_server("127.0.0.1", 0, forward, threaded=True)
    Thread(target=proxy.serve_forever).start()
    try:
        yield f"127.0.0.1:{proxy.port}"
    finally:
        proxy.shutdown()
