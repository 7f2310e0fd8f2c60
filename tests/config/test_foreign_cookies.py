import http.client
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.config.test_proxy_mistakes import NEW_TABLE, filled


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_another_apps_cookie_with_an_accent_costs_no_seat(real_server, encoding):
    cookies = {"prénom": "Zoé", "ville": "Besançon"}

    def ask(method, path, fields=None):
        header = "; ".join(f"{name}={value}" for name, value in cookies.items()).encode(encoding)
        headers = {"Cookie": header, "Content-Type": "application/x-www-form-urlencoded", "Referer": "é".encode()}
        with closing(http.client.HTTPConnection("127.0.0.1", real_server.port, timeout=60)) as browser:
            browser.request(method, path, fields and urlencode(fields, True), headers)
            answer = browser.getresponse()
            cookies.update(one.partition(";")[0].split("=", 1) for one in answer.headers.get_all("Set-Cookie", []))
            return answer.headers["Location"], answer.read().decode()

    table = ask("POST", NEW_TABLE, filled(ask("GET", NEW_TABLE)[1]))[0]
    assert f"{table}hote/" in ask("GET", table)[1]
