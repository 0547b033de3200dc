/** What follows from the datasets that a work has chosen: the next one, a suite, and a review. */
package stopic.review;
