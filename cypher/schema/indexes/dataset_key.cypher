CREATE CONSTRAINT stopic_dataset_key IF NOT EXISTS FOR (n:StopicDataset) REQUIRE n.id IS UNIQUE
