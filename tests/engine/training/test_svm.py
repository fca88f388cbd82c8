import numpy as np
from scipy import optimize, sparse

from engine.training.parser.svm import COST, INTERCEPT, SVM


def test_it_reaches_the_optimum_of_the_squared_hinge_loss():
    rng = np.random.default_rng(0)
    x, labels = rng.random((30, 8)) * (rng.random((30, 8)) < 0.5), np.arange(30) % 3
    targets = np.where(labels[:, None] == np.arange(3), 1, -1)

    def loss(flat):
        short = (1 - targets * (x @ flat.reshape(8, 3) + INTERCEPT)).clip(0)
        return flat @ flat / 2 + COST * np.square(short).sum()

    svm = SVM(sparse.csr_matrix(x, dtype=np.float32), labels, 3)
    for _ in range(60):
        svm.learn(rng.permutation(30))

    assert np.allclose(svm.weights.ravel(), optimize.minimize(loss, np.zeros(24)).x, atol=1e-3)
