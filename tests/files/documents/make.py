"""Write the test documents with real programs. The results are committed, so no test needs them.

Run it in this folder. It needs pandoc, pdfLaTeX with lmodern, LibreOffice Writer, Chromium, the
font DejaVu Sans, msoffcrypto-tool, reportlab and arabic-reshaper.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent.resolve()
HEAD = "Proceedings of the Estuary Society"

LATEX = r"""\documentclass[twocolumn,twoside]{article}
\usepackage[paperwidth=12cm,paperheight=11cm,margin=1.2cm,includeheadfoot]{geometry}
\usepackage{fancyhdr} FONTS
\pagestyle{fancy} \fancyhf{} \fancyhead[L]{HEAD} \fancyfoot[C]{\thepage}
\setcounter{secnumdepth}{0} \sloppy \hyphenpenalty=0 \pretolerance=-1 \brokenpenalty=0
\begin{document} BODY \end{document}"""
TABLE = r"""\begin{tabular}{ll} Place & Depth \\ Boathouse & shallow \\ Churchyard & deep
\end{tabular}"""
FONTS = {
    "pdflatex": r"\usepackage[T1]{fontenc} \usepackage{lmodern}",
    "pdflatex-plain": r"\pdfgentounicode=0",  # as before 2021: accents stand apart from letters
    "pdflatex-bitmap": r"\usepackage[T1]{fontenc}",  # whose ligatures have no names
}
STYLE = "<style>@page {size: 14cm 10cm; margin: 2cm} body {columns: 2; font: 10pt serif}</style>"
PAGE = f"""<style:page-layout style:name="small"><style:page-layout-properties
fo:page-width="14cm" fo:page-height="10cm" fo:margin="1cm">
<style:columns fo:column-count="2" fo:column-gap="1cm"/></style:page-layout-properties>
<style:header-style/><style:footer-style/></style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="small">
<style:header><text:p>{HEAD}</text:p></style:header>
<style:footer><text:p>Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>"""
DELETION = """<text:tracked-changes><text:changed-region text:id="gone"><text:deletion>
<office:change-info><dc:creator>Editor</dc:creator><dc:date>2020-01-01T00:00:00</dc:date>
</office:change-info><text:p>deleted </text:p></text:deletion></text:changed-region>
</text:tracked-changes>"""

ARABIC = "ذهب الأولاد إلى المدرسة في الصباح ولا أحد منهم تأخر وقال المعلم إن السلام واجب"
HEBREW = "הילדים הלכו אל בית הספר בבוקר"
VOWELLED = "ذَهَبَ الأَوْلَادُ إِلَى المَدْرَسَةِ"
FLAT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{0}:office:1.0" xmlns:style="{0}:style:1.0" xmlns:text="{0}:text:1.0"
xmlns:form="{0}:form:1.0" xmlns:draw="{0}:drawing:1.0" xmlns:svg="{0}:svg-compatible:1.0"
office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles><style:style style:name="rtl" style:family="paragraph">
<style:paragraph-properties style:writing-mode="rl-tb"/>
<style:text-properties style:font-family-complex="DejaVu Sans"/></style:style>
</office:automatic-styles><office:body><office:text>BODY</office:text></office:body>
</office:document>""".format("urn:oasis:names:tc:opendocument:xmlns")
FORM = """<office:forms><form:form form:name="survey">
<form:text form:name="seen" form:id="c0"
form:current-value="A naïve gull" form:value="A naïve gull"/>
<form:text form:name="age" form:id="c1" form:current-value="42" form:value="42"/>
<form:text form:name="blank" form:id="c2"/>
<form:checkbox form:name="again" form:id="c3" form:current-state="checked" form:state="checked"/>
</form:form></office:forms>""" + "".join(
    f'<text:p>{question} <draw:control text:anchor-type="as-char" svg:width="4cm" svg:height="1cm" '
    f'draw:control="c{number}"/></text:p>'
    for number, question in enumerate(["What did you see?", "Age?", "Remarks?", "Come again?"])
)
FURIGANA = """<text:p><text:ruby><text:ruby-base>学校</text:ruby-base>
<text:ruby-text>がっこう</text:ruby-text></text:ruby>へ行く</text:p>""".replace("\n", "")


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def pandoc(*options):
    return run("pandoc", HERE / "source.md", "--wrap=none", *options)


def office(source, form, name):
    run("soffice", "--headless", "--convert-to", form, "--outdir", "out", source)
    shutil.move(Path("out", source).with_suffix(Path(name).suffix), HERE / name)


def chromium(html, name, *options):
    Path("page.html").write_text(html, encoding="utf-8")
    run(
        "chromium",
        "--headless",
        "--no-sandbox",
        f"--print-to-pdf={HERE / name}",
        *options,
        "page.html",
    )


def reshaped():
    """As programs write Arabic that cannot join its letters: each joined shape has its own code."""
    from arabic_reshaper import reshape
    from reportlab.pdfbase import pdfmetrics, ttfonts
    from reportlab.pdfgen.canvas import Canvas

    pdfmetrics.registerFont(ttfonts.TTFont("sans", "DejaVuSans.ttf"))
    canvas = Canvas(str(HERE / "arabic-reportlab.pdf"), initialFontName="sans")
    canvas.drawString(50, 700, reshape(ARABIC)[::-1])
    canvas.save()


def scripts_and_forms():
    def written(body, name):
        Path("flat.fodt").write_text(FLAT.replace("BODY", body), encoding="utf-8")
        office("flat.fodt", Path(name).suffix[1:], name)

    for name, text in {"arabic": f"{ARABIC} {HEBREW}", "vowelled": VOWELLED}.items():
        page = f'<meta charset="utf-8"><p dir="rtl" style="font-family: DejaVu Sans">{text}'
        chromium(page, f"{name}-chromium.pdf", "--no-pdf-header-footer")
        written(f'<text:p text:style-name="rtl">{text}</text:p>', f"{name}-libreoffice.pdf")
    written(FORM, "form.pdf")
    written(FURIGANA, "furigana.docx")


def main():
    from msoffcrypto.format.ooxml import OOXMLFile

    for suffix in ("docx", "epub"):
        pandoc("-o", HERE / f"pandoc.{suffix}")
    pandoc("--standalone", "--toc", "-o", HERE / "pandoc.html")

    body = pandoc("-t", "latex", "-f", "markdown-auto_identifiers")
    body = re.sub(r"(?s)\\begin{longtable}.*\\end{longtable}", lambda _: TABLE, body)
    for name, fonts in FONTS.items():
        tex = LATEX.replace("FONTS", fonts).replace("HEAD", HEAD).replace("BODY", body)
        Path(f"{name}.tex").write_text(tex, encoding="utf-8")
        run("pdflatex", "-interaction=nonstopmode", name)
        shutil.move(f"{name}.pdf", HERE / f"{name}.pdf")

    pandoc("-o", "text.odt")
    run("soffice", "--headless", "--convert-to", "fodt", "text.odt")
    flat = Path("text.fodt").read_text(encoding="utf-8")
    flat = re.sub(r"(?s)</office:automatic-styles>.*</office:master-styles>", PAGE, flat)
    Path("text.fodt").write_text(flat, encoding="utf-8")
    password = {"EncryptFile": {"type": "boolean", "value": "true"}}
    password["DocumentOpenPassword"] = {"type": "string", "value": "tide"}
    office("text.fodt", "pdf", "libreoffice.pdf")
    office("text.fodt", f"pdf:writer_pdf_Export:{json.dumps(password)}", "locked.pdf")
    office("text.odt", "html", "libreoffice.html")
    office("text.odt", "epub", "libreoffice.epub")
    flat = re.sub(r"<office:text[^>]*>", lambda tag: tag[0] + DELETION, flat)
    flat = flat.replace("Nobody ", 'Nobody <text:change text:change-id="gone"/>')
    Path("text.fodt").write_text(flat, encoding="utf-8")
    office("text.fodt", "docx", "libreoffice.docx")
    with open(HERE / "pandoc.docx", "rb") as plain, open(HERE / "locked.docx", "wb") as locked:
        OOXMLFile(plain).encrypt("tide", locked)

    page = (
        f'<!doctype html><meta charset="utf-8"><title>{HEAD}</title>{STYLE}{pandoc("-t", "html")}'
    )
    chromium(page.replace("inhabitants", "in&shy;hab&shy;it&shy;ants"), "chromium.pdf")
    run(
        "chromium",
        "--headless",
        "--no-sandbox",
        "--screenshot",
        "--window-size=300,200",
        "page.html",
    )
    picture = '<img src="screenshot.png" style="display: block; break-before: page">'
    chromium(picture, "scan.pdf", "--no-pdf-header-footer")
    chromium(f"<p>A typed cover.</p>{picture}", "part-scan.pdf", "--no-pdf-header-footer")


if __name__ == "__main__":
    from contextlib import chdir

    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        main()
        scripts_and_forms()
        reshaped()
