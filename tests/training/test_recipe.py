import pytest

from hearts.refusal import Refusal
from training.recipe import RECIPES, Recipe


@pytest.mark.parametrize("name", RECIPES)
def test_a_built_in_recipe_warms_up_and_ends_near_a_rate_of_zero(name):
    recipe = Recipe.read(name)
    rates = [recipe.schedule(done)[0] for done in range(recipe.rounds)]
    assert rates[:10] == sorted(rates[:10])
    assert rates[0] == pytest.approx(max(rates) / 10, rel=0.05)
    assert 0 < rates[-1] < max(rates) / 20


def test_each_stage_runs_from_its_first_values_to_its_second():
    recipe = Recipe.read("full")
    second = recipe.stages[0].hands // recipe.tables + 1
    assert recipe.hands == 74_100_000
    assert recipe.schedule(0) == pytest.approx((1e-4, 0.14))
    assert recipe.schedule(second - 1) == pytest.approx((5.5e-4, 0.06), rel=0.01)
    assert recipe.schedule(second) == pytest.approx((4.5e-4, 0.055), rel=0.01)


def test_stretching_keeps_the_stages_in_proportion():
    assert [stage.hands for stage in Recipe.read("full").stretched(741).stages] == [325, 237, 179]


@pytest.mark.parametrize("hands", [1, 2, 16_384, 16_385])
def test_a_recipe_of_any_length_has_a_schedule(hands):
    recipe = Recipe.read("full").stretched(hands)
    assert recipe.rounds >= 1
    assert all(min(recipe.schedule(done)) > 0 for done in range(recipe.rounds))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("tables =", "tabels =", "unknown field `tabels`"),
        ("batch = ", "batch = -", r"\$.batch"),
        ("[[stages]]", "[[stages]", "line"),
        ("learning_rate = [", "learning_rate = [1, ", r"\$.stages\[0\].learning_rate"),
    ],
)
def test_a_wrong_recipe_is_refused_with_the_place(old, new, reason, tmp_path):
    (tmp_path / "own.toml").write_text(RECIPES["cpu"].read_text().replace(old, new))
    with pytest.raises(Refusal, match=reason):
        Recipe.read(str(tmp_path / "own.toml"))
