"""Users' files, in and out.

`sources` finds files on a disk, in a zip or in an upload, within `limits`, and `decoding` makes
text of them. `tables` and `documents` read the formats, and `corpora` makes a corpus of any mix of
these. `conditions` chooses among its documents. `judgements` and `vectors` read those two kinds of
file, and `spreadsheet` writes CSV.
"""
