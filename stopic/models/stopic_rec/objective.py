"""STopic-Rec's parameters and the terms of its loss. The schedules choose how to minimise it."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from stopic.models.bags import Bags
from stopic.models.settings import LARGE, Settings
from stopic.models.stopic_rec.batches import Links, Questions
from stopic.models.stopic_rec.encoders import Autoencoder, Structure

PLACING_WEIGHT = 0.02
QUERY_DROPOUT = 0.3


class StopicRec(nn.Module):
    def __init__(self, settings: Settings, words: int, datasets: int, structure: Tensor) -> None:
        super().__init__()
        self.settings = settings
        papers, k = len(structure), settings.topics
        self.sparse = papers > LARGE and not settings.as_published
        """Whether a step touches so few papers that their tables' gradients are best sparse."""
        self.autoencoder = Autoencoder(
            words, settings.hidden, max(settings.text_dimensions, 1), settings.corruption
        )
        self.structure = Structure(structure, self.sparse)
        self.v = nn.Parameter(torch.randn(papers, k))
        self.kappa = nn.Parameter(torch.tensor(1.0))
        self.psi_words = nn.Parameter(torch.zeros(words, k))
        self.psi_datasets = nn.Parameter(torch.zeros(datasets, k))
        self.beta_0 = nn.Parameter(torch.tensor(0.0))
        self.beta_1 = nn.Parameter(torch.full((k,), 0.05))
        # Places a text: its TF-IDF row times these is an estimate of v.
        self.word_vectors = nn.Parameter(torch.zeros(words, k))
        # Ranking has dataset vectors of its own: training ψ to rank spoils it as a profile.
        self.dataset_vectors = nn.Parameter(torch.zeros(datasets, k))
        self.dataset_bias = nn.Parameter(torch.zeros(datasets))
        self.centre: Tensor
        self.spread: Tensor
        self.register_buffer("centre", torch.zeros(k))
        self.register_buffer("spread", torch.ones(k))

    def of(self, papers: Tensor) -> Tensor:
        return F.embedding(papers, self.v, sparse=self.sparse)

    def encoded(self, papers: Tensor, texts: Bags) -> Tensor:
        """[t; s] (Eq. 1), in the units that gave each dimension unit variance at the start."""
        t = self.autoencoder.encode(texts)[:, : self.settings.text_dimensions]
        both = torch.cat([t, self.structure.of(papers)], dim=1)
        width = both.shape[1]
        return (both - self.centre[:width]) / self.spread[:width]

    def log_theta(self, v: Tensor) -> Tensor:
        """Eq. 12."""
        return F.log_softmax(self.kappa * v, dim=1)

    def link_loss(self, links: Links) -> Tensor:
        """Eq. 13-14: minus the log-likelihood of citations and of as many non-links."""
        ends = torch.stack([links.citing, links.cited, links.unlinked])
        citing, cited, unlinked = self.of(ends)
        weighted = citing * self.beta_1
        present = F.logsigmoid(self.beta_0 + (weighted * cited).sum(1))
        absent = F.logsigmoid(-self.beta_0 - (weighted * unlinked).sum(1))
        return -(present + absent).sum()

    def marginal_loss(self, v: Tensor, words: Bags, datasets: Bags) -> Tensor:
        """Eq. 10 with the assignments z summed out: minus Σ log Σₖ θₚₖ φₖᵢ, times λ."""
        theta = self.log_theta(v).exp()
        loss = v.new_zeros(())
        for bags, psi in (words, self.psi_words), (datasets, self.psi_datasets):
            phi = F.softmax(psi, dim=0)  # Eq. 8 and 9.
            chance = bags.products(theta, phi)
            loss = loss - (bags.weights * (chance + 1e-20).log()).sum()
        return self.settings.topic_weight * loss

    def assigned_loss(self, by_paper: Tensor, by_word: Tensor, by_dataset: Tensor) -> Tensor:
        """Eq. 10 given z, from how often each topic was assigned to each; times λ."""
        return -self.settings.topic_weight * (
            (by_paper * self.log_theta(self.v)).sum()
            + (by_word * F.log_softmax(self.psi_words, dim=0)).sum()
            + (by_dataset * F.log_softmax(self.psi_datasets, dim=0)).sum()
        )

    def paper_loss(self, v: Tensor, encoded: Tensor) -> Tensor:
        """Eq. 15's penalty on v, and the tie that the paper leaves out."""
        apart = v[:, : encoded.shape[1]] - encoded
        return (
            self.settings.paper_prior * v.square().sum() + self.settings.tie * apart.square().sum()
        )

    def topic_prior(self) -> Tensor:
        """Eq. 15's penalties on ψ."""
        priors = (
            (self.settings.dataset_prior, self.psi_datasets),
            (self.settings.word_prior, self.psi_words),
        )
        nothing = self.v.new_zeros(())
        return sum((prior * psi.square().sum() for prior, psi in priors if prior), nothing)

    def text_loss(self, texts: Bags) -> Tensor:
        """Eq. 5."""
        return self.autoencoder.loss(texts) if self.settings.text else self.v.new_zeros(())

    def structure_loss(self, links: Links) -> Tensor:
        """Eq. 7."""
        return self.structure.loss(links.citing, links.cited, links.noise)

    def encoder_weights(self) -> list[Tensor]:
        return [self.structure.vectors, *self.autoencoder.parameters()]

    def encoder_prior(self) -> Tensor:
        """Eq. 15's penalty on the encoders' weights."""
        squares = [torch.dot(it.flatten(), it.flatten()) for it in self.encoder_weights()]
        return self.settings.weight_prior * torch.stack(squares).sum()

    @torch.no_grad()
    def restart_gradients(self, share: float) -> None:
        """Set them, in place, to that of a share of `encoder_prior`.

        Autograd would copy the table of all papers several times, which is a third of a step.
        They are dense and kept from step to step, since sparse ones and a team's are added to them.
        """
        slope, penalised = 2 * share * self.settings.weight_prior, set(self.encoder_weights())
        for weight in self.parameters():
            if weight.grad is None:
                weight.grad = torch.empty_like(weight)
            if weight in penalised:
                torch.mul(weight, slope, out=weight.grad)
            else:
                weight.grad.zero_()

    def placing_loss(self, v: Tensor, texts: Bags) -> Tensor:
        """Fits the word vectors to v, and leaves v as it is."""
        placed = texts.corrupted(self.settings.corruption) @ self.word_vectors
        return PLACING_WEIGHT * (placed - v.detach()).square().sum()

    def query_loss(self, questions: Questions) -> Tensor:
        """Eq. 20 and a bias must pick, by softmax, the datasets that the asking paper used."""
        loss = self.v.new_zeros(())
        vectors = F.embedding(questions.ranked, self.dataset_vectors)
        bias = self.dataset_bias[questions.ranked] + questions.handicaps
        for asked, answers in (
            (questions.papers.sum_of(self.v, self.sparse), questions.paper_answers),
            (questions.texts @ self.word_vectors, questions.text_answers),
        ):
            loss = loss + answers.cross_entropy(F.dropout(asked, QUERY_DROPOUT), vectors, bias)
        return self.settings.query_weight * loss
