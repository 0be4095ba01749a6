"""The fits. They import scikit-learn, so only the background process loads them."""
