"""Markdown that needs no other file, and the way back to the Markdown that it was made from."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote

from vsm_lessons.course.standalone.images import data_address

_LEFT_ALONE = r"```(?s:.*?)```|`[^`\n]*`|\$\$(?s:.*?)\$\$"
_IMAGE = r'(?P<alt>!\[(?:[^\]]|\](?!\())*\])\((?P<image>[^)\s]+)(?P<title> "[^"\n]*")?\)'
_TAG = r"""(?P<tag><img [^>]*?)src=(?P<quoted>["'][^"']+["'])"""
_LINK = r'(?<!!)\[(?P<words>[^][]{{1,999}})\]\((?P<file>(?:{})(?:#[^)\s"]*)?)\)'
_FOOT = re.compile(r'\n\n\[file:([^]\s]+)\]: data:\S+( "[^"\n]*")?')


def contained(text: str, pictures: Mapping[str, bytes], links: str) -> str:
    """The text with its pictures' data at its foot, where that is out of a reader's way.

    >>> print(contained("![A dot.](dot.gif) [More](b.ipynb)", {"dot.gif": b"GIF"}, "b.ipynb"))
    ![A dot.][file:dot.gif] <span data-file="b.ipynb">More</span>
    <BLANKLINE>
    [file:dot.gif]: data:image/gif;base64,R0lG
    """
    foot = {}

    def address(written: str) -> str | None:
        name = posixpath.normpath(unquote(written))
        return data_address(name, pictures[name]) if name in pictures else None

    def change(found: re.Match[str]) -> str:
        if (name := found["image"]) and (data := address(name)):
            foot[name] = f"\n\n[file:{name}]: {data}{found['title'] or ''}"
            return f"{found['alt']}[file:{name}]"
        if found["tag"] and (data := address(found["quoted"][1:-1])):
            return f'{found["tag"]}data-file={found["quoted"]} src="{data}"'
        if found["file"]:
            return f'<span data-file="{found["file"]}">{found["words"]}</span>'
        return found[0]

    changed = re.sub("|".join([_LEFT_ALONE, _IMAGE, _TAG, _LINK.format(links)]), change, text)
    return changed + "".join(foot.values())


def restored(text: str) -> str:
    """The text before `contained`. A picture that a learner pasted in stays."""
    titles, text = dict(_FOOT.findall(text)), _FOOT.sub("", text)
    text = re.sub(r"\]\[file:([^]\s]+)\]", lambda it: f"]({it[1]}{titles.get(it[1], '')})", text)
    text = re.sub(r"""data-file=(["'][^"']+["']) src="data:[^"]*\"""", r"src=\1", text)
    return re.sub(r'<span data-file="([^"]+)">([^][]{1,999}?)</span>', r"[\2](\1)", text)
