#include "engine/import/scans/array_tables.h"

#include "engine/core/platform.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/scans/stack_layers.h"

#include <fmt/ranges.h>

namespace cohortex {

std::optional<ColumnTable> tableOfArrays(const std::vector<NamedArray>& arrays, const std::filesystem::path& file,
                                         std::size_t scans) {
    ColumnTable table{utf8(file), {}, std::vector<std::vector<std::string>>(scans), std::vector<int>(scans)};
    for (const NamedArray& array : arrays) {
        // A field of an array of structures has a cell for each scan.
        const bool scalars =
            array.cells.size() == scans && std::ranges::all_of(array.cells, [](const NamedArray& cell) {
                return cell.values.size() < 2 && cell.cells.empty();
            });
        if (scalars || (array.texts.size() + array.values.size() == scans && axesOf(array).size() < 2)) {
            table.columns.push_back(array.name.empty() ? fileStem(file) : array.name);
            for (std::size_t scan = 0; scan < scans; ++scan) {
                const std::string text = array.texts.empty() ? "" : array.texts[scan];
                table.rows[scan].push_back(scalars && !array.cells[scan].values.empty()
                                               ? fmt::format("{}", array.cells[scan].values[0])
                                           : array.values.empty() ? text
                                                                  : fmt::format("{}", array.values[scan]));
            }
        }
    }
    return table.columns.empty() ? std::nullopt : std::optional(table);
}

std::optional<ColumnTable> tableOfStack(std::optional<ColumnTable> table, const NamedArray& stack,
                                        const std::vector<const NamedArray*>& stacks) {
    if (!table || stacks.size() < 2) {
        return table;
    }
    const Texts names = convertAll(stacks, [](const NamedArray* one) { return one->name; });
    const std::vector<Texts> wordsOfStacks = convertAll(names, wordsOf);
    const auto stacksWith = [&](const std::string& word) {
        return std::ranges::count_if(wordsOfStacks, [&](const Texts& words) { return contains(words, word); });
    };
    const Texts own = wordsOf(stack.name);
    const auto isOthers = [&](const std::string& word) { return !contains(own, word) && stacksWith(word) > 0; };
    const auto isOwn = [&](const std::string& word) {
        return contains(own, word) && stacksWith(word) < std::ssize(stacks);
    };
    // Groups are different people, so what fits several of them is of one, and does not say which.
    const bool mustBeNamed = areGroupNames(names) && std::ranges::count(stacks, stack.shape, &NamedArray::shape) > 1;
    const auto withoutStacks = [&](const std::string& name) {
        Texts words = wordsOf(name);
        std::erase_if(words, [&](const std::string& word) { return stacksWith(word) > 0; });
        return fmt::to_string(fmt::join(words, "_"));
    };
    const Texts stems = convertAll(table->columns, withoutStacks);
    std::vector<int> kept;
    for (int column = 0; column < std::ssize(table->columns); ++column) {
        // "task_accuracy" beside "fc_task" and "fc_rest" is of the people, since the other stack has no such vector.
        const bool ofOneStack = areGroupNames(names) || std::ranges::count(stems, stems[column]) > 1;
        const Texts words = ofOneStack ? wordsOf(table->columns[column]) : Texts();
        const bool named = std::ranges::any_of(words, isOwn);
        if (std::ranges::none_of(words, isOthers) && (named || !mustBeNamed)) {
            kept.push_back(column);
            table->columns[column] = named && !stems[column].empty() ? stems[column] : table->columns[column];
        }
    }
    table->columns = itemsAt(table->columns, kept);
    std::ranges::for_each(table->rows, [&](Texts& row) { row = itemsAt(row, kept); });
    return kept.empty() ? std::nullopt : table;
}

}  // namespace cohortex
