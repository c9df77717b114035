"""Errors pass between processes whole."""

import pickle

import pytest

import fourfold as ff
from fourfold.web.uploads.limits import Refused


def raised_by(call):
    with pytest.raises(ff.InputError) as caught:
        call()
    return caught.value


@pytest.mark.parametrize(
    "make",
    [
        lambda: raised_by(lambda: ff.evaluate(*[[f"c{n}" for n in range(200_000)]] * 2).accuracy),
        lambda: raised_by(lambda: ff.evaluate(["Cat", "cat", "dog"], ["cat", "cat", "dog"]).accuracy),
        lambda: raised_by(lambda: ff.evaluate("truth", "guess", data={"one": [1], "two": [0]})),
        lambda: raised_by(lambda: ff.counts(tp=-1, fp=0, fn=0, tn=0)),
        lambda: Refused("Too slow.", 408),
    ],
)
def test_an_error_unpickles_with_all_that_it_holds(make):
    error = make()
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.args) == (type(error), str(error), error.args)
    assert vars(copy) == vars(error)
    assert {"field", "choices"} <= vars(copy).keys()
