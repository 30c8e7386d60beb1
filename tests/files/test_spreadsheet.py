"""Tables as CSV, read back by pandas."""

import io

import numpy as np
import pandas as pd
import pytest
from markupsafe import Markup

from vsm_lessons.files.spreadsheet import as_csv, rows_of


@pytest.mark.parametrize(("decimal", "separator"), [(".", ","), (",", ";")])
def test_a_table_comes_back_as_it_was(decimal, separator):
    frame = pd.DataFrame(
        {"text": ['a, "b"; c.', "two\nlines", "Zoë 海"], "score": [-1 / 3, np.nan, 1e-9], "n": -2},
        index=pd.Index(["x", "y", "z"], name="id"),
    )
    content = as_csv(rows_of(frame), decimal)
    assert content.startswith(b"\xef\xbb\xbf")
    read = pd.read_csv(io.BytesIO(content), sep=separator, decimal=decimal, index_col=0)
    pd.testing.assert_frame_equal(read, frame)


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1", "\r\n =1", "＝1"])
def test_text_is_no_formula_in_a_cell_or_a_label(text):
    frame = pd.DataFrame({text: [text]}, index=pd.Index([text], name=text))
    read = pd.read_csv(io.BytesIO(as_csv(rows_of(frame))), header=None)
    assert set(read.to_numpy().flat) == {f"'{text}"}


def test_our_marks_are_dropped_and_the_users_tags_are_kept():
    row = [Markup("<mark>{}</mark> sea").format("<red>"), "<b>", Markup("<b>=</b>1")]
    assert as_csv([row]).decode("utf-8-sig") == '"<red> sea","<b>","\'=1"\r\n'
