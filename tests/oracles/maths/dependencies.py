"""Exact dependencies among columns, found by rank."""

import numpy as np


def unit_length(X):
    return X / np.linalg.norm(X, axis=0)


def independent(X, order=None):
    """The columns that raise the rank, when they are taken in this order."""
    kept = []
    for column in order or range(X.shape[1]):
        if np.linalg.matrix_rank(unit_length(X[:, [*kept, column]])) > len(kept):
            kept.append(column)
    return kept


class Dependencies:
    def __init__(self, X):
        self.kept = independent(X)
        self.dependent = [column for column in range(X.shape[1]) if column not in self.kept]
        # X = X[:, kept] @ recipes. So Xβ depends on β only through recipes @ β: the rows are the estimable weights.
        self.recipes = np.eye(X.shape[1])[self.kept]
        self.recipes[:, self.dependent] = np.linalg.lstsq(X[:, self.kept], X[:, self.dependent])[0].round(7)
        self.null_vectors = [self._null_vector(column) for column in self.dependent]
        self.entangled = sorted({int(column) for vector in self.null_vectors for column in np.flatnonzero(vector)})

    def _null_vector(self, column):
        vector = np.zeros(self.recipes.shape[1])
        vector[self.kept], vector[column] = self.recipes[:, column], -1
        return vector

    def equations(self, names):
        """The intercept's name should be empty."""
        kept = [names[column] for column in self.kept]
        return [f"{names[column]} = {in_words(self.recipes[:, column], kept)}" for column in self.dependent]


def in_words(weights, names):
    """Such as "1 − 2·a + b"."""
    terms = [f"{weight:g}·{name}" for weight, name in zip(weights, names, strict=True) if weight]
    text = " " + " + ".join(term.removesuffix("·") for term in terms).replace("+ -", "− ")
    return text.replace(" 1·", " ").replace("-1·", "-").replace("-", "−").strip()
