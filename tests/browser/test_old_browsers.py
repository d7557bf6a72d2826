"""A browser that is too old is told so, even if it can run none of the modules."""

import pytest
from playwright.sync_api import expect

from companion.server.pages import WEB


def test_every_page_checks_the_browser():
    tag = '<script defer src="/static/lib/browser-check.js"></script>'
    assert [page.name for page in WEB.rglob("*.html") if tag not in page.read_text()] == []


@pytest.mark.parametrize("lacking", ["&", ":has"])
def test_only_a_browser_that_lacks_something_is_told_that_it_is_too_old(serve, screens, lacking):
    phone = screens.phone(serve())
    expect(phone.locator("#too-old")).to_have_count(0)
    phone.add_init_script(f"CSS.supports = (wanted) => !wanted.includes('{lacking}')")
    phone.route("**/phone-page.js", lambda route: route.abort())
    phone.reload()
    expect(phone.get_by_text("This browser is too old")).to_be_in_viewport()
