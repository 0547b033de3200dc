MATCH (paper:StopicPaper:Paper)
RETURN [column IN $columns | paper[column]] AS cells
