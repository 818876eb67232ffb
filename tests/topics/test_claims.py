"""Compute the claims and lists that can be computed, and compare the results with the book's keys.

A function has the name of its question. For a claim it returns whether that is true, and for a list, which choices are.
A claim that holds for all cases is tried on many, and one that fails is shown to by its counterexample.
"""

import re

import numpy as np
import pytest
from scipy import integrate, special, stats
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import SVC

from pslib import dirichlet, kernels, lwr, mixture, practice, svm, text
from pslib._bank import Bank

BANK = Bank()
QUESTIONS = {each.id.split("/")[1]: each for each in BANK.items if each.kind in ("claim", "select")}
RNG = np.random.default_rng(0)
X = RNG.normal(size=(20, 2))
Y = np.where(X[:, 0] + RNG.normal(size=20) > 0, 1, -1)
APART = np.sign(X[:, 0])
LINEAR, RBF = X @ X.T, kernels.RBF(1.0)(X, X)
LINE, WAVE = X[:, 0], np.sin(3 * X[:, 0]) + RNG.normal(size=20) / 5
BITS = RNG.integers(0, 2, size=(30, 4))
COUNTS = np.array([[3, 0, 2, 4], [0, 2, 5, 1]])
COMPUTED = {}


def computes(function):
    COMPUTED[function.__name__.replace("_", "-")] = function
    return function


def psd(matrix):
    return np.allclose(matrix, np.transpose(matrix)) and np.linalg.eigvalsh(matrix)[0] > -1e-9


def hard(points, labels):
    return svm.fit(points, labels, kernels.Linear(), C=np.inf)


@computes
def negative_values():
    return not (psd(LINEAR) and LINEAR.min() < 0)


@computes
def bounded_by_diagonal():
    return all((2 * K <= np.add.outer(K.diagonal(), K.diagonal()) + 1e-12).all() for K in (LINEAR, RBF, LINEAR**3))


@computes
def exponential_of_kernel():
    return psd(np.exp(LINEAR)) and psd(np.exp(RBF))


@computes
def closure():
    scale = np.outer(np.cos(LINE), np.cos(LINE))
    return [psd(3 * RBF + LINEAR**2), psd(RBF - LINEAR), psd(scale * RBF), psd(np.log(RBF / 2))]


@computes
def gram_matrices():
    return [psd(np.reshape(each, (2, 2))) for each in ([1, 2, 2, 1], [2, -3, -3, 5], [1, 2, 2, 4], [3, 1, 0, 3])]


@computes
def quadratic_features():
    features, (a, b) = np.c_[LINEAR**2, np.ones(20)], X.T
    targets = a**2 + b**2 - 4, a * b - 1, (a - 1) * (a + 1), b - a**2
    return [np.allclose(features @ np.linalg.lstsq(features, each)[0], each) for each in targets]


@computes
def remove_non_support():
    model = hard(X, APART)
    rest = [hard(np.delete(X, i, 0), np.delete(APART, i)) for i in np.flatnonzero(model.alpha == 0)]
    return all(np.allclose(each.decision_function(X), model.decision_function(X), atol=1e-4) for each in rest)


@computes
def remove_support():
    lengths = [np.linalg.norm(hard(np.delete(X, i, 0), np.delete(APART, i)).weights) for i in range(20)]
    return max(lengths) > np.linalg.norm(hard(X, APART).weights) + 1e-4


@computes
def on_margin_is_support():
    model = hard([[-1, 0], [1, 0], [1, 1]], [-1, 1, 1])
    assert model.decision_function([[1, 1]]) == pytest.approx([1], abs=1e-4)
    return model.alpha[2] > 1e-4


@computes
def misclassified_at_bound():
    model = svm.fit(X, Y, kernels.Linear(), C=2)
    return set(model.alpha[Y * model.decision_function(X) < 0]) == {2}


@computes
def scale_inputs():
    return np.allclose(hard(10 * X, APART).weights, 10 * hard(X, APART).weights)


@computes
def raise_c():
    prices = np.geomspace(0.01, 1000, 12)
    models = [svm.fit(X, Y, kernels.Linear(), C=C) for C in prices]
    lengths = np.array([np.linalg.norm(model.weights) for model in models])
    slacks = np.array([np.maximum(0, 1 - Y * model.decision_function(X)).sum() for model in models])
    changes = (
        np.diff(lengths),
        np.diff(slacks),
        1e-3 - abs(np.diff(lengths)),
        -np.diff(lengths**2 / 2 + prices * slacks),
    )
    return [change.max() > 1e-4 for change in changes]


@computes
def feasible_duals():
    tried = np.array([[1, 1, 2], [2, 1, 3], [0, 0, 0], [1, -1, 0], [1, 1, 1]])
    return [alpha @ [1, 1, -1] == 0 and 0 <= min(alpha) <= max(alpha) <= 2 for alpha in tried]


@computes
def far_prediction():
    model = svm.fit(X, Y, kernels.RBF(1.0), C=10)
    return set(np.sign(model.decision_function(1e4 * X))) == {np.sign(model.bias)}


@computes
def best_validation_score():
    return RNG.binomial(100, 0.2, size=(50, 200)).min(axis=1).mean() < 20


@computes
def no_test_mistakes():
    return stats.binom.pmf(0, 20, 0.1) < 0.05


@computes
def narrow_support_vectors():
    return (svm.fit(X, Y, kernels.RBF(1e-3), C=np.inf).alpha > 0).all()


@computes
def more_neighbours_than_unknowns():
    return np.linalg.matrix_rank(np.c_[np.ones(5), np.full(5, 3)]) == 2


@computes
def ridge_training_error():
    errors = [sum((Ridge(alpha).fit(X, WAVE).predict(X) - WAVE) ** 2) for alpha in np.geomspace(1e-3, 1e3, 20)]
    return min(np.diff(errors)) >= 0


@computes
def ridge_exact_zeros():
    return np.allclose(Ridge(1e12).fit(X, WAVE + 5).predict(X), 0, atol=0.1)


@computes
def scale_all_weights():
    return np.allclose(*(np.polyfit(LINE, WAVE, 1, w=np.sqrt(times * RBF[0])) for times in (1, 2)))


@computes
def ridge_eigenvalues():
    M = np.full((2, 2), 3.0)
    (_, before), (values, after) = np.linalg.eigh(M), np.linalg.eigh(ridged := M + 2 * np.eye(2))
    return [np.allclose(*pair) for pair in ((values, [2, 8]), (before, after), (ridged, M + 2), (values.prod(), 16))]


@computes
def must_be_singular():
    many = RNG.normal(size=(50, 3))
    cases = many[:3], many[:4], np.c_[many[:, :2], np.full(50, 7)], many[np.arange(50) % 3]
    return [np.linalg.matrix_rank(np.c_[np.ones(len(each)), each]) < 4 for each in cases]


@computes
def ridge_invariance():
    def first(x, y):
        return Ridge(1.0).fit(x[:, None], y).predict(x[:1, None])

    turned = np.r_[0, 19:0:-1]
    changed = (LINE + 100, WAVE), (LINE * 100, WAVE), (LINE[turned], WAVE[turned]), (np.tile(LINE, 2), np.tile(WAVE, 2))
    return [not np.allclose(first(*each), first(LINE, WAVE)) for each in changed]


@computes
def wide_bandwidth_limit():
    return np.allclose(lwr.predict(LINE, WAVE, LINE, k=20, sigma=1e6), np.polyval(np.polyfit(LINE, WAVE, 1), LINE))


@computes
def line_has_no_bias():
    return np.average([0, 1, 2], weights=np.exp([0, -1, -4])) == 0


@computes
def linear_in_outputs():
    return np.allclose(*(lwr.predict(LINE, times * WAVE, LINE, k=8, sigma=1.0) / times for times in (1, 2)))


@computes
def effective_neighbours():
    weights = np.array([[4, 4, 2, 0], [7, 1, 1, 1], [4, 3, 2, 1], [5, 2.5, 2.5, 0]]) / 10
    return list(1 / (weights**2).sum(axis=1) < 2.6)


@computes
def identical_start():
    theta, weights = np.tile([0.2, 0.4, 0.6, 0.8], (2, 1)), np.array([0.9, 0.1])
    for _ in range(10):
        theta, weights = mixture.m_step(BITS, mixture.e_step(BITS, theta, weights))
    return np.allclose(*theta)


@computes
def mixture_independent():
    return np.linalg.matrix_rank(np.outer([0.9, 0.1], [0.9, 0.1]) + np.outer([0.1, 0.9], [0.1, 0.9])) == 1


@computes
def gaussian_unbounded():
    scores = [
        np.log(stats.norm.pdf(LINE) + stats.norm.pdf(LINE, LINE[0], 10.0**-power)).sum() for power in (10, 20, 30)
    ]
    return min(np.diff(scores)) > 20


@computes
def kmeans_objective():
    return (
        max(np.diff([KMeans(3, init=X[:3], n_init=1, max_iter=rounds).fit(X).inertia_ for rounds in range(1, 6)]))
        > 1e-9
    )


@computes
def responsibilities():
    shares = mixture.e_step(BITS, RNG.uniform(size=(2, 4)), [0.3, 0.7])
    theta, weights = mixture.m_step(BITS, shares)
    return [np.allclose(total, 1) for total in (shares.sum(1), shares.sum(0), weights.sum(), theta.sum(1))]


@computes
def aic_bic_order():
    scores = np.cumsum(RNG.exponential(3, size=(200, 10)), axis=1)
    aic, bic = ((scores - price * np.arange(10)).argmax(axis=1) for price in (1, np.log(1000) / 2))
    return (bic <= aic).all()


@computes
def evidence_prefers_flexible():
    return special.beta(2, 2) >= 1 / 4


@computes
def parameter_counts():
    return [count == 11 for count in (3 * (3 + 1) - 1, 2 * (5 + 1) - 1, 12 - 1, 4 * 2)]


@computes
def naive_bayes_xor():
    return not np.allclose(np.mean([[0, 0], [1, 1]], axis=0), np.mean([[0, 1], [1, 0]], axis=0))


@computes
def prior_moves_boundary():
    def direction(prior):
        first, second = (stats.multivariate_normal([side, 0], [[2, 1], [1, 2]]).logpdf(X) for side in (1, -1))
        return np.linalg.lstsq(np.c_[X, np.ones(20)], first - second + special.logit(prior))[0][:2]

    return not np.allclose(direction(0.5), direction(0.9))


@computes
def posterior_two_pixels():
    posterior = 0.1 * 0.6 / (0.1 * 0.6 + 0.9 * 0.1)
    return [
        posterior < 0.5,
        0.6 / 0.7 > 0.5,
        np.isclose(posterior, 0.6),
        np.isclose(min(posterior, 1 - posterior), 0.4),
    ]


@computes
def map_to_ml():
    return np.allclose(
        dirichlet.map_estimate(10**8 * COUNTS[0], [1, 2, 3, 4]), dirichlet.ml_estimate(COUNTS[0]), atol=1e-6
    )


@computes
def flat_prior():
    return np.isclose(integrate.quad(lambda t: t * t, 0, 1)[0] / integrate.quad(lambda t: t, 0, 1)[0], 1)


@computes
def map_between():
    pairs = RNG.integers(1, 20, size=(200, 2, 3))
    return any((dirichlet.map_estimate(a, b) > np.maximum(a / a.sum(), b / b.sum()) + 1e-12).any() for a, b in pairs)


@computes
def prior_density_above_one():
    return stats.beta.pdf(0.5, 2, 2) > 1


@computes
def double_exponents():
    beta = np.array([1.0, 2, 3, 4])
    before, after = (dirichlet.prior_weight(COUNTS[0], each) for each in (beta, 2 * beta))
    narrower = (stats.dirichlet.var(2 * beta + 1) < stats.dirichlet.var(beta + 1)).all()
    stays = np.allclose(dirichlet.prior_mode(beta), dirichlet.prior_mode(2 * beta))
    return [stays, narrower, after > before, np.isclose(after, 2 * before)]


@computes
def coin_estimates():
    peak = dirichlet.map_estimate([3, 0], [1, 1])[0]
    likeliest, posterior = dirichlet.ml_estimate([3, 0])[0], stats.beta(5, 2)
    return list(np.isclose([likeliest, peak, posterior.mean(), posterior.pdf(likeliest)], [1, 4 / 5, 5 / 7, 0]))


@computes
def repeat_message():
    once, twice = text.fit(COUNTS, [1, 2], 0.3).log_likelihood_ratio([[1, 2, 0, 1], [2, 4, 0, 2]])
    return twice / once > 1


@computes
def full_smoothing():
    return np.allclose(text.fit(COUNTS, [1, 2], 1.0).log_likelihood_ratio(np.eye(4)), 0)


@computes
def logistic_same_weights():
    bayes = text.fit(COUNTS, [1, 2], 0.3).log_likelihood_ratio(np.eye(4))
    return not np.allclose(bayes, LogisticRegression().fit(COUNTS, [1, 0]).coef_, atol=0.1)


@computes
def zero_counts():
    model, more = (text.fit(COUNTS * [times, 1, 1, 1], [1, 2], 0) for times in (1, 30))
    one, both, neither = model.log_likelihood_ratio([[1, 0, 50, 0], [2, 1, 0, 0], [0, 0, 1, 1]])
    return [one > 0, both > 0, np.isinf(neither), more.log_likelihood_ratio([[1, 0, 50, 0]])[0] != one]


@computes
def laplace_effects():
    counts = np.array([0, 9, 81, *[0] * 7])
    after = dirichlet.map_estimate(counts, np.ones(10))
    mixed = 0.9 * counts / 90 + 0.1 / 10
    return [
        np.isclose(after[0], 0.01),
        after[2] > counts[2] / 90,
        np.isclose(after[1], 0.1),
        np.allclose(after, mixed),
    ]


@computes
def curvature_sign():
    return bounded_by_diagonal()


@computes
def smo_approximate():
    by_pairs, all_at_once = SVC(C=2, gamma=1, tol=1e-10).fit(X, Y), svm.fit(X, Y, kernels.RBF(1.0), C=2, solver="qp")
    return not np.allclose(by_pairs.decision_function(X), all_at_once.decision_function(X), atol=1e-4)


@computes
def pair_moves():
    moves = ([1, -1], [1, 1]), ([1, 1], [1, 1]), ([-1, -1], [1, -1]), ([1, -1], [1, -1])
    return [np.dot(labels, change) == 0 for labels, change in moves]


@computes
def clip_limits():
    return [-1e-9 <= 0.3 + (new - 0.5) <= 1 for new in (0.1, 0.2, 0.9, 1)]


def options(name):
    return practice.first(QUESTIONS[name].content.generator).parts[0].options


def is_keyed_true(name):
    return next(option.text for option in options(name) if option.right).startswith("**True")


@pytest.mark.parametrize("name", COMPUTED)
def test_the_key_is_what_is_computed(name):
    key = is_keyed_true(name) if QUESTIONS[name].kind == "claim" else [option.right for option in options(name)]
    assert COMPUTED[name]() == key


def test_every_chapter_has_eight_on_its_main_path_and_neither_verdict_is_a_safe_guess():
    chapters = [question.chapter for question in QUESTIONS.values()]
    assert min(chapters.count(chapter) for chapter in range(1, 12)) >= 8
    assert [question.id for question in BANK.items if not BANK.is_on_main_path(question)] == []
    claims = [name for name, question in QUESTIONS.items() if question.kind == "claim"]
    assert 0.35 < np.mean(list(map(is_keyed_true, claims))) < 0.65


def test_a_guess_at_how_many_choices_are_right_is_usually_wrong():
    lists = [name for name, question in QUESTIONS.items() if question.kind == "select"]
    counts = np.bincount([sum(option.right for option in options(name)) for name in lists])
    assert counts.max() < 0.4 * len(lists) and counts[1:].all()


@pytest.mark.parametrize("kind", ["claim", "select"])
def test_a_choices_place_does_not_give_it_away(kind):
    """The site shows the choices as they are written."""
    names = [name for name, question in QUESTIONS.items() if question.kind == kind]
    shares = np.mean([[option.right for option in options(name)[:4]] for name in names], axis=0)
    assert np.ptp(shares) < 0.2


ABSOLUTES = r"\b(always|never|must|ever|every|all|any|only|cannot|whenever|whatever|everywhere|exactly|nothing|alone)\b"
HEDGES = r"\b(may|might|could|can|some|sometimes|often|usually|partly|mostly|roughly|tends? to)\b"


def long_words(sentence):
    return set(re.findall("[a-z]{5,}", sentence))


TELLS = {
    "caution": lambda option, _: len(re.findall(HEDGES, option)) - len(re.findall(ABSOLUTES, option)),
    "length": lambda option, _: len(option),
    "numbers": lambda option, _: bool(re.search(r"[\d$]", option)),
    "echo": lambda option, question: len(long_words(option) & long_words(question)),
}


def gain_over_chance(name, tell, pick):
    """A guesser takes the option with the most of a tell, or the least, and draws lots among equals."""
    item = practice.first(QUESTIONS[name].content.generator)
    right = np.array([option.right for option in options(name)])
    reasons = [option.text.split("** ")[-1].lower() for option in options(name)]
    scores = np.array([TELLS[tell](reason, item.statement.lower()) for reason in reasons])
    return right[scores == pick(scores)].mean() - right.mean()


@pytest.mark.parametrize("kind", ["claim", "select"])
@pytest.mark.parametrize("tell", TELLS)
def test_wording_does_not_give_the_answer_away(kind, tell):
    names = [name for name, question in QUESTIONS.items() if question.kind == kind]
    for pick in (max, min):
        assert np.mean([gain_over_chance(name, tell, pick) for name in names]) < 0.1, pick.__name__
