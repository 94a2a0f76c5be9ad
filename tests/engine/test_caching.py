from engine.caching import cached_by_identity


class Record:
    """All are equal, and none may be asked."""

    def __hash__(self):
        return 0

    def __eq__(self, other):
        raise AssertionError("Records were compared.")


def test_an_answer_is_used_again_only_for_the_same_records_and_never_compares_them():
    asked = []

    @cached_by_identity(most=2)
    def answer(records, number):
        asked.append(number)
        return len(asked)

    one, other = Record(), Record()
    questions = [(one, 1), (one, 1), (other, 1), (one, 1), (one, 2), (other, 1)]
    assert [answer((record,), number) for record, number in questions] == [1, 1, 2, 1, 3, 4]
