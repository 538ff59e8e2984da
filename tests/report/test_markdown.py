from hypodb.report.markdown import escape, table


def test_markdown_keeps_code_spans_and_disarms_the_rest():
    assert escape("# <b>[a](b) *c* `<d>` snake_case `") == r"\# \<b\>\[a\](b) \*c\* `<d>` snake_case \`"
    assert [escape("0.500"), escape("1. First")] == ["0.500", r"1\. First"]
    assert list(table(["A"], [["x | `y | z`"]]))[2] == r"| x \| `y \| z` |"
