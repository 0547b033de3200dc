// Datasets for a sentence, less one that you know already.
CALL stopic.recommend([], {text: "segmenting street scenes", k: 5, exclude: ["coco"]})
YIELD dataset, because, link
RETURN dataset.name AS dataset, because[0] AS because, link
