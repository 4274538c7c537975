from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from bot.rules.bricks.labels import placed

SIZE = (784, 784)
HUDDLE = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=30, unique=True)


def test_a_label_with_room_is_centred_under_its_figure():
    assert [box.centre for box in placed([(100, 100), (300, 100)], [40, 40], 32, SIZE)] == [
        (100, 118),
        (300, 118),
    ]


@given(HUDDLE, st.sampled_from([63, 350, 651]))
def test_labels_in_a_melee_stay_apart_and_in_the_picture(spots, corner):
    feet = [(corner + 14 * x, corner + 14 * y) for x, y in spots]
    boxes = placed(feet, [48] * len(feet), 32, SIZE)
    assert all(min(box) >= 0 and max(box) < 784 for box in boxes)
    for a, b in combinations(boxes, 2):
        assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top
