import re
import urllib.request


def test_the_server_prints_its_address_and_serves_fingerprinted_styles(real_server):
    assert f"{real_server.url}/" in real_server.log.read_text()
    page = urllib.request.urlopen(real_server.url).read().decode()
    style = re.search(r"/static/site/tokens\.\w+\.css", page)[0]
    assert "immutable" in urllib.request.urlopen(real_server.url + style).headers["Cache-Control"]


def test_a_busy_port_is_refused_without_a_traceback(real_server):
    second = real_server.run("serve", "--port", str(real_server.port))
    assert second.returncode == 1
    assert "Impossible d’écouter" in second.stderr
    assert "Traceback" not in second.stderr
