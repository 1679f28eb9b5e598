#include "engine/io/text/afni_blocks.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/io/text/delimited_text.h"

#include <algorithm>

namespace cohortex {

std::vector<NamedArray> readAfniBlocks(const std::filesystem::path& path) {
    const DelimitedText text(path, readFile(path));
    NamedArray names{"names"};
    std::vector<NamedArray> blocks;
    std::string title;
    for (const DelimitedText::Row& row : text.rows()) {
        if (row.comment) {
            title = trimmed(trimmed(row.text).substr(1));
            continue;
        }
        std::vector<std::string> cells = text.cells(row);
        std::erase(cells, "");
        const std::size_t size = names.texts.size();
        if (size == 0) {
            requireRegionLimit(std::ssize(cells), text.name());
            for (const std::string& cell : cells) {
                names.texts.push_back(parseNumber(cell) ? '#' + cell : cell);
            }
            title.clear();
        } else if (!title.empty() && !cells.empty()) {
            if (blocks.empty() || blocks.back().name != title) {
                blocks.push_back({title, {size, size}});
            }
            for (const std::string& cell : cells) {
                const auto value = cellNumber(cell);
                if (!value || cells.size() != size) {
                    throw Error("{}, line {}: the row does not hold {} numbers.", text.name(), row.line, size);
                }
                blocks.back().values.push_back(*value);
            }
        }
    }
    for (const NamedArray& block : blocks) {
        if (block.values.size() != block.shape[0] * block.shape[1]) {
            throw Error("{}: the matrix '{}' does not have {} rows. It may be cut off.", text.name(), block.name,
                        block.shape[0]);
        }
    }
    blocks.push_back(std::move(names));
    return blocks;
}

}  // namespace cohortex
