"""A vector for each paper, from its title and abstract."""

from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from gensim.utils import simple_preprocess
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from benchmarks.rivals.snapshot import SEED, Matrix, Snapshot

MOST_LSI_DIMENSIONS = 256


def lsi(snapshot: Snapshot, dimensions: int = 128) -> Matrix:
    def fit() -> Matrix:
        tfidf = TfidfVectorizer(stop_words="english", min_df=3, sublinear_tf=True)
        svd = TruncatedSVD(MOST_LSI_DIMENSIONS, random_state=SEED)
        vectors: Matrix = make_pipeline(tfidf, svd).fit_transform(snapshot.texts)
        return vectors.astype("float32")

    return snapshot.stored("lsi", fit)[:, :dimensions]


def doc2vec(snapshot: Snapshot) -> Matrix:
    def fit() -> Matrix:
        documents = [
            TaggedDocument(simple_preprocess(text), [row])
            for row, text in enumerate(snapshot.texts)
        ]
        model = Doc2Vec(
            documents, dm=0, vector_size=128, min_count=3, epochs=20, workers=1, seed=SEED
        )
        vectors: Matrix = model.dv.vectors
        return vectors

    return snapshot.stored("doc2vec", fit)
