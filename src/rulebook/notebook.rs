//! The rulebook as plain text, for the notebook in Tabletop Simulator.

use super::{Block, Content, Rulebook};
use crate::tts::unstyled;

impl Rulebook {
    /// What to show in place of `page`, if that is its source and would show braces where cards are meant.
    pub fn notebook_page(&self, page: &str) -> Option<String> {
        let content = &self.content;
        let text =
            || format!("{}\n\n{}\n", unstyled(&content.title).to_uppercase(), content.written(&content.blocks, "\n\n"));
        (self.source_with_cards.as_deref() == Some(page)).then(text)
    }
}

impl Content {
    fn written(&self, blocks: &[Block], between: &str) -> String {
        let block = |block: &Block| match block {
            Block::Heading(index) => unstyled(&self.headings[*index].text).to_uppercase(),
            Block::Paragraph(text) => unstyled(text),
            Block::Code(code) => code.clone(),
            Block::Figures(figures) => figures.iter().map(|figure| &*figure.name).collect::<Vec<_>>().join(", "),
            Block::Quote(blocks) => self.written(blocks, between),
            Block::List(first, items) => {
                let marker = |index: u64| first.map_or("-".to_owned(), |first| format!("{}.", first + index));
                let item = |(index, item): (u64, &Vec<Block>)| {
                    format!("{} {}", marker(index), self.written(item, "\n").replace('\n', "\n    "))
                };
                (0..).zip(items).map(item).collect::<Vec<_>>().join("\n")
            }
            Block::Table(table) => {
                let cells: Vec<String> = table.cells.iter().map(|cell| self.written(cell, " ")).collect();
                cells.chunks(table.aligns.len()).map(|row| row.join(" | ")).collect::<Vec<_>>().join("\n")
            }
            Block::Rule | Block::NewPage => String::new(),
        };
        blocks.iter().map(block).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(between)
    }
}
