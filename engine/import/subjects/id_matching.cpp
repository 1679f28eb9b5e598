#include "engine/import/subjects/id_matching.h"

#include "engine/cohort/columns.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/io/array_file.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>

namespace cohortex {
namespace {

/// A run of digits without its leading zeros, or of letters in lower case.
struct Token {
    std::string key;
    std::size_t begin = 0;
    std::size_t end = 0;
};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::vector<Token> tokensOf(const std::string& text) {
    std::vector<Token> tokens;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = std::max(end, begin + 1)) {
        const bool digits = isDigit(text[begin]);
        for (end = begin; end < text.size() && isWordLetter(text[end]) && isDigit(text[end]) == digits;) {
            ++end;
        }
        if (end > begin) {
            const std::size_t start = digits ? std::min(text.find_first_not_of('0', begin), end - 1) : begin;
            const std::string word = text.substr(start, end - start);
            tokens.push_back({digits ? word : nameKey(word), begin, end});
        }
    }
    return tokens;
}

bool meansSubject(const Token& token) {
    return token.key == "sub" || token.key == "subj" || token.key == "subject";
}

/// Words whose numbers count something other than people.
bool countsScans(const Token& token) {
    static const std::set<std::string> words = {"ses",  "session", "run",  "scan", "visit", "condition",
                                                "site", "task",    "rest", "echo", "wave"};
    return words.contains(token.key);
}

std::string keyOf(std::span<const Token> tokens) {
    std::string key;
    for (const Token& token : tokens.subspan(tokens.size() > 1 && meansSubject(tokens[0]) ? 1 : 0)) {
        key.append(token.key).push_back(' ');
    }
    return key;
}

struct Hit {
    int row = -1;
    int otherRow = -1;  ///< Another ID that fits as well.
    bool exact = false;
    std::size_t begin = 0;
    std::size_t end = 0;
};

class IdIndex {
public:
    explicit IdIndex(const std::vector<std::string>& ids) {
        for (int row = 0; row < std::ssize(ids); ++row) {
            if (!isMissingValue(ids[row]) && exact_.try_emplace(ids[row], row).second) {
                const std::vector<Token> tokens = tokensOf(bareId(ids[row]));
                byKey_[keyOf(tokens)].push_back(row);
                mostTokens_ = std::max(mostTokens_, tokens.size() + 1);
            }
        }
    }

    /// `first` and `last` bound the part of the name that differs between scans.
    Hit find(const std::string& name, std::size_t first, std::size_t last) const {
        if (const auto whole = exact_.find(name); whole != exact_.end()) {
            return {whole->second, -1, true, 0, name.size()};
        }
        const std::vector<Token> tokens = tokensOf(name);
        const auto marker = static_cast<std::size_t>(std::ranges::find_if(tokens, meansSubject) - tokens.begin());
        Hit best;
        for (std::size_t start = 0; start < tokens.size(); ++start) {
            const bool afterMarker = marker + 1 >= tokens.size() || start <= marker + 1;
            const bool counted = start > 0 && countsScans(tokens[start - 1]) && tokens[start].key.size() < 3 &&
                                 isDigit(tokens[start].key[0]);
            const bool midWord =
                start > 0 && tokens[start - 1].end == tokens[start].begin && !isDigit(name[tokens[start].begin]);
            if (afterMarker && !counted && !midWord && tokens[start].begin < last && tokens[start].begin >= best.end) {
                const Hit hit = longestHit(name, std::span(tokens).subspan(start), first);
                if (best.row < 0) {
                    best = hit;
                } else if (hit.row >= 0 && hit.row != best.row) {
                    best.otherRow = hit.row;
                }
            }
        }
        return best;
    }

private:
    /// Without what a spreadsheet or a list of files adds: "50772.0", "data/sub1.csv".
    static std::string bareId(const std::string& id) {
        if (isTextFile(id) || isArrayFile(id) || fileEnding(id).starts_with(".nii")) {
            return fileStem(id.substr(id.find_last_of("/\\") + 1));
        }
        return id.ends_with(".0") && parseNumber(id) ? id.substr(0, id.size() - 2) : id;
    }

    Hit longestHit(const std::string& name, std::span<const Token> tokens, std::size_t first) const {
        for (std::size_t count = std::min(tokens.size(), mostTokens_); count > 0; --count) {
            const std::size_t begin = tokens[0].begin;
            const std::size_t end = tokens[count - 1].end;
            if (end <= first || (end < name.size() && isWordLetter(name[end]))) {
                continue;
            }
            if (const auto exact = exact_.find(name.substr(begin, end - begin)); exact != exact_.end()) {
                return {exact->second, -1, true, begin, end};
            }
            if (const auto alike = byKey_.find(keyOf(tokens.first(count))); alike != byKey_.end()) {
                // "sub-01" may name the ID "01" exactly, even where the table also has "1".
                const auto bare =
                    count > 1 ? exact_.find(name.substr(tokens[1].begin, end - tokens[1].begin)) : exact_.end();
                if (meansSubject(tokens[0]) && bare != exact_.end()) {
                    return {bare->second, -1, true, begin, end};
                }
                return {alike->second[0], alike->second.size() > 1 ? alike->second[1] : -1, false, begin, end};
            }
        }
        return {};
    }

    std::unordered_map<std::string, int> exact_;
    std::unordered_map<std::string, std::vector<int>> byKey_;
    std::size_t mostTokens_ = 0;
};

/// `level` 0 is the scans' own names, 1 their folders, and so on.
IdMatching matchLevel(const std::vector<ScanEntry>& entries, const std::vector<std::string>& ids, const IdIndex& index,
                      std::size_t level) {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const ScanEntry& entry : entries) {
        names.push_back(level < entry.names.size() ? entry.names[level] : std::string());
    }
    const bool differ = std::ranges::count(names, names.front()) < std::ssize(names);
    const std::size_t prefix = differ ? sharedPrefixLength(names) : 0;
    const std::size_t suffix = differ ? sharedSuffixLength(names) : 0;
    IdMatching matching{.level = level};
    std::set<int> people;
    std::map<std::pair<int, std::string>, std::string> spellings;
    std::optional<int> example;
    std::string leniency;
    for (int scan = 0; scan < std::ssize(names); ++scan) {
        const std::string& name = names[scan];
        const Hit hit = index.find(name, prefix, name.size() - std::min(suffix, name.size()));
        matching.rows.push_back(hit.row);
        matching.places.push_back({hit.begin, hit.end - hit.begin});
        if (hit.row < 0) {
            continue;
        }
        people.insert(hit.row);
        // Two spellings collide if nothing else in the paths tells their scans apart.
        const std::string spelling = name.substr(hit.begin, hit.end - hit.begin);
        Texts rest = entries[scan].names;
        rest[level].erase(hit.begin, spelling.size());
        const std::string& earlier =
            spellings.try_emplace({hit.row, fmt::format("{}", fmt::join(rest, "/"))}, spelling).first->second;
        if (hit.otherRow >= 0) {
            matching.collision =
                fmt::format("'{}' could be the ID '{}' or the ID '{}'.", name, ids[hit.row], ids[hit.otherRow]);
        } else if (earlier != spelling) {
            matching.collision =
                fmt::format("Both '{}' and '{}' would be the ID '{}'.", earlier, spelling, ids[hit.row]);
        }
        matching.exactLetters += hit.exact ? std::ssize(ids[hit.row]) : 0;
        if (!example || (!hit.exact && leniency.empty())) {
            example = scan;
            leniency = hit.exact ? "" : ", ignoring case, punctuation, leading zeros and 'sub'";
        }
    }
    matching.people = std::ssize(people);
    if (example) {
        matching.rule = {fmt::format("IDs are matched to the {} names{}", level == 0 ? "scans'" : "folders'", leniency),
                         {.people = {fmt::format("'{}' is '{}'", names[*example], ids[matching.rows[*example]])}}};
    }
    return matching;
}

/// Cuts what every name has after its last digit and, if `prefix`, before its first: "A100rest", "scan_7".
std::vector<ScanEntry> withoutSharedLetters(const std::vector<ScanEntry>& entries, bool prefix) {
    std::vector<ScanEntry> cut;
    std::set<std::string> removed;
    cut.reserve(entries.size());
    for (const ScanEntry& entry : entries) {
        const std::string& name = entry.names.front();
        const std::size_t end = name.find_last_of("0123456789") + 1;
        const std::size_t begin = prefix ? std::min(name.find_first_of("0123456789"), end) : 0;
        removed.insert(fmt::format("{}/{}", name.substr(0, begin), name.substr(end)));
        cut.push_back({{}, {name.substr(begin, end - begin)}});
    }
    return removed.size() == 1 ? cut : entries;
}

}  // namespace

IdMatching matchIds(const std::vector<ScanEntry>& entries, const std::vector<std::string>& ids) {
    const IdIndex index(ids);
    const std::size_t levels =
        std::ranges::max_element(entries, {}, [](const auto& one) { return one.names.size(); })->names.size();
    IdMatching best = matchLevel(entries, ids, index, 0);
    for (std::size_t level = 1; level < levels && best.people < std::ssize(entries); ++level) {
        if (IdMatching other = matchLevel(entries, ids, index, level); other.people > best.people) {
            best = std::move(other);
        }
    }
    for (const bool prefix : {false, true}) {
        if (best.people > 0) {
            break;
        }
        const std::vector<ScanEntry> cut = withoutSharedLetters(entries, prefix);
        best = matchLevel(cut, ids, index, 0);
        for (std::size_t scan = 0; scan < cut.size(); ++scan) {
            best.places[scan].begin += entries[scan].names.front().find(cut[scan].names.front());
        }
    }
    return best;
}

}  // namespace cohortex
