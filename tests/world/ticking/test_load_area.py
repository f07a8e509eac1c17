from hypothesis import given
from hypothesis import strategies as st

from voxelsea.world.ticking.load_area import LoadArea

AREAS = st.builds(
    LoadArea, st.tuples(st.integers(-9, 9), st.integers(-9, 9)), st.sampled_from([16, 48, 100])
)


@given(AREAS, AREAS, st.sampled_from([0, 32]))
def test_what_lies_beyond_another_area_is_the_difference_of_their_columns(one, other, slack):
    assert one.beyond(other, slack) == one.working_set(slack) - other.working_set(slack)
    assert one.beyond(None, slack) == one.working_set(slack)
    needed = set(filter(one.needs, other.working_set()))
    assert needed == one.working_set() & other.working_set()
