#include "engine/cohort/note.h"

#include "engine/cohort/columns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cohortex {

std::string Note::phrase() const {
    constexpr int kMostNamed = 25;
    std::vector<std::string> lists;
    for (const auto* names : {&mentions.people, &mentions.files, &mentions.cells}) {
        if (!names->empty()) {
            lists.push_back(shortList(*names, kMostNamed));
        }
    }
    return fmt::format("{}{}{}", text, text.empty() || lists.empty() ? "" : ": ", fmt::join(lists, "; "));
}

std::string Note::sentence() const {
    return (kind == NoteKind::Warning ? "Warning. " : "") + phrase() + '.';
}

std::string Note::anonymousSentence() const {
    return text.empty() ? text : Note{.text = text, .kind = kind}.sentence();
}

}  // namespace cohortex
