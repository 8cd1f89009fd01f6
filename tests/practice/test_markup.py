"""Discord's Markdown, where it differs from CommonMark."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.text import plain
from bot.practice.views import ChatMarkdown

html = ChatMarkdown({7: "<Cleo>"}).html


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**a**\n-# b", '<p><strong>a</strong></p><p class="small">b</p>'),
        ("- a\n  b\nc", "<ul><li><p>a</p><p>b</p></li></ul><p>c</p>"),
        ("> a\nb", "<blockquote><p>a</p></blockquote><p>b</p>"),
        ("a\n\nb", '<p>a</p><p class="spaced">b</p>'),
        ("a\n3. b", '<p>a</p><ol start="3"><li><p>b</p></li></ol>'),
        ("1) a", "<p>1) a</p>"),
        (
            "<@7> <#8>",
            '<p><span class="mention">@&lt;Cleo&gt;</span> <span class="mention">#unknown</span></p>',
        ),
        ("`</roll:1>`", "<p><code>&lt;/roll:1&gt;</code></p>"),
        ("<script>a</script>&amp;", "<p>&lt;script&gt;a&lt;/script&gt;&amp;amp;</p>"),
        ("[a](javascript:b)", "<p>[a](javascript:b)</p>"),
    ],
)
def test_a_message_is_drawn_as_discord_would(text, expected):
    assert html(text).replace("\n", "") == expected


@given(st.lists(st.sampled_from([*'\\*_~|`<>[]()#-+.&!"1a ', "<@7>", "-# ", "&lt;"])).map("".join))
def test_text_that_the_bot_escapes_shows_as_typed(typed):
    page = BeautifulSoup(html(plain(typed)), "html.parser")
    assert page.get_text().strip() == typed.strip()
    assert {tag.name for tag in page.find_all()} <= {"p"}
