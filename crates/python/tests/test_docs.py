import doctest
import re
import subprocess
import sys

import pytest
import quoridor_rs


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "crates/python/README.md"])
def test_the_examples_run_one_after_another(root, tmp_path, page):
    examples = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert examples
    subprocess.run([sys.executable, "-c", "\n".join(examples)], cwd=tmp_path, input="", check=True)


def test_the_docstring_is_true_and_every_name_has_one():
    assert doctest.testmod(quoridor_rs) == (0, 4)
    for name in set(quoridor_rs.__all__) - {"Agent"}:
        assert getattr(quoridor_rs, name).__doc__, name
