CREATE CONSTRAINT stopic_model_key IF NOT EXISTS FOR (n:StopicModel) REQUIRE n.version IS UNIQUE
