"""The Gymnasium environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import rollcast

NAME = "rollcast/Battleships-v0"
RULES = [
    {},
    dict(rules="classic", placement="human"),
    dict(rules="russian", feedback="cells"),
    dict(size="4x13", fleet=[3, 2], feedback="ship", placement="edge", past=2),
    dict(size=4, fleet=[2], layout="a1-a2"),
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_gymnasiums_checker_passes(rules):
    check_env(gymnasium.make(NAME, render_mode="ansi", **rules).unwrapped)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_resets_deal_the_batchs_games_in_order(rules):
    def aim(view):
        cells = np.flatnonzero(view.possible)
        return cells[(view.seed + int(view.past[:, 0].sum())) % len(cells)]

    batch = rollcast.run("battleships", strategy=aim, games=40, seed=7, per_game=True, **rules)
    env, returns = gymnasium.make(NAME, **rules), []
    for reset in [dict(seed=7), *[{}] * 39, dict(options={"game": 5})]:
        env.reset(**reset)
        total, terminated = 0, False
        while not terminated:
            seen, reward, terminated, truncated, info = env.step(aim(env.unwrapped.view()))
            board, total = seen["board"] if "past" in rules else seen, total + reward
            assert not truncated and seen in env.observation_space
            assert np.array_equal(info["action_mask"], board.ravel() == 0)
            assert np.array_equal(info["action_mask"], env.unwrapped.action_masks())
        returns.append(-total)
    shots = batch.per_game["moves"].tolist()
    assert returns == [*shots, shots[5]]


@pytest.mark.parametrize(
    "rules", [RULES[1], RULES[3], RULES[4] | dict(max_episode_steps=9)], ids=str
)
def test_the_vector_environment_steps_as_gymnasiums_own(rules):
    native, twin = (
        gymnasium.make_vec(NAME, num_envs=5, vectorization_mode=mode, **rules)
        for mode in [None, "sync"]
    )
    assert type(native).__name__ == "BattleshipsVectorEnv"
    assert native.observation_space == twin.observation_space
    assert native.metadata["autoreset_mode"] == twin.metadata["autoreset_mode"]
    native.action_space.seed(1)
    endings = np.zeros(2)
    for seed in [3, None, [9, None, 9, 1, 0]]:
        seen = native.reset(seed=seed)
        assert data_equivalence(seen, twin.reset(seed=seed), exact=True)
        for _ in range(250):
            actions = native.action_space.sample()
            actions[:3] = seen[-1]["action_mask"][:3].argmax(axis=1)
            seen = native.step(actions)
            assert data_equivalence(seen, twin.step(actions), exact=True)
            endings += [seen[2].sum(), seen[3].sum()]
    assert endings.all()
    mask = np.arange(5) == 2
    boards = [envs.reset(options={"reset_mask": mask})[0] for envs in [native, twin]]
    assert data_equivalence(*boards, exact=True)


def test_a_repeated_shot_costs_a_step_until_the_game_is_truncated():
    env = gymnasium.make(NAME, size=3, fleet=[2])
    env.reset(seed=1)
    steps = [env.step(4) for _ in range(9)]
    assert [step[1:4] for step in steps] == [(-1, False, False)] * 8 + [(-1, False, True)]
    assert np.array_equal(steps[0][0], steps[-1][0])
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_unseeded_environments_differ():
    envs = gymnasium.make_vec(NAME, num_envs=8)
    envs.reset()
    assert len(set(envs.views().seed)) > 1


def test_wrong_rules_and_actions_are_refused():
    with pytest.raises(ValueError, match="one value"):
        gymnasium.make(NAME, size=[10, 11])
    with pytest.raises(TypeError, match="sise"):
        gymnasium.make(NAME, sise=10)
    envs = gymnasium.make_vec(NAME, num_envs=2)
    with pytest.raises(ValueError, match="seed"):
        envs.reset(seed=-1)
    envs.reset(seed=0)
    for actions, words in [([0, 100], "action 100"), ([0], "shape")]:
        with pytest.raises(ValueError, match=words):
            envs.step(actions)
    assert envs.action_masks().all()
