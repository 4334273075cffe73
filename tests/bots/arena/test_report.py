from bots.arena.contest import Contest, Round, Showing
from bots.arena.report import report


def lines(*points, wins=(0, 0), matches=False):
    """Each round is A's points and B's."""
    rounds = [
        Round(number, Showing(a, 0, wins[0], 10, 0.02), Showing(b, 0.5, wins[1], 10, 0.01), {})
        for number, (a, b) in enumerate(points, 1)
    ]
    return report(Contest("casual", "strong", matches=matches), rounds).splitlines()


def test_one_deal_names_the_side_that_is_ahead_and_gives_no_interval():
    assert lines((10.5, 2.75)) == [
        "1 duplicate deal, 2v2, standard",
        "A (casual): 10.50 points and 0.000 moons a hand for each seat; 2.00 ms of wall-clock time a decision",
        "B (strong): 2.75 points and 0.500 moons a hand for each seat; 1.00 ms of wall-clock time a decision",
        "B is ahead by 7.75 points a hand for each seat",
        "One deal is too few to say which is stronger.",
    ]


def test_equals_have_no_leader():
    assert lines((6, 7), (7, 6))[3:] == [
        "The two differ by 0.00 ± 12.71 points a hand for each seat (95% interval)",
        "Neither is measurably stronger.",
    ]


def test_matches_go_to_the_side_that_wins_them_even_with_more_points():
    assert lines((50, 60), (50, 60), wins=(0, 0.5), matches=True)[3:] == [
        "A is ahead by 10.00 ± 0.00 points a match for each seat (95% interval)",
        "B is ahead by 50.0 ± 0.0 percentage points of matches won by each seat (95% interval)",
        "B is stronger.",
    ]
