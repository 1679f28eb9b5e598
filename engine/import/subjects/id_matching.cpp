#include "engine/import/subjects/id_matching.h"

#include "engine/cohort/columns.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/discovery.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/thresholds.h"

#include <QRegularExpression>

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <span>
#include <unordered_map>

namespace cohortex {
namespace {

/// A number without its leading zeros, or letters in lower case.
struct IdPiece {
    std::string key;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool number = false;
};

std::vector<IdPiece> piecesOf(const std::string& text) {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    std::vector<IdPiece> pieces;
    for (auto begin = std::ranges::find_if(text, isWordLetter); begin != text.end();) {
        const bool number = isDigit(*begin);
        const auto end = std::find_if(begin, text.end(),
                                      [&](char letter) { return !isWordLetter(letter) || isDigit(letter) != number; });
        const std::string word(number ? std::find_if(begin, end - 1, [](char digit) { return digit != '0'; }) : begin,
                               end);
        const bool ascii = std::ranges::all_of(word, [](unsigned char letter) { return letter < 128; });
        pieces.push_back({ascii ? lowered(word) : nameKey(word), static_cast<std::size_t>(begin - text.begin()),
                          static_cast<std::size_t>(end - text.begin()), number});
        begin = std::find_if(end, text.end(), isWordLetter);
    }
    return pieces;
}

std::span<const IdPiece> withoutSub(std::span<const IdPiece> pieces) {
    return pieces.subspan(pieces.size() > 1 && contains(Texts{"sub", "subj", "subject"}, pieces[0].key) ? 1 : 0);
}

std::string keyOfPieces(std::span<const IdPiece> pieces) {
    std::string key;
    for (const IdPiece& piece : withoutSub(pieces)) {
        // Only numbers need to be kept apart, so "NDAR_INV" is "NDARINV".
        key.append(piece.key).append(piece.number ? " " : "");
    }
    return key;
}

/// Without what a spreadsheet or a list of files adds: "50772.0", "data/sub1.csv".
std::string bareId(const std::string& id) {
    if (isReadableFile(utf8Path(id))) {
        return fileStem(utf8Path(id.substr(id.find_last_of("/\\") + 1)));
    }
    return id.ends_with(".0") && parseNumber(id) ? id.substr(0, id.size() - 2) : id;
}

/// Which part of its path an ID is. Paths of several shapes have theirs in several.
struct IdSlot {
    std::ptrdiff_t depth = 0;  ///< 0 for the file's name, 1 for its folder, and so on.
    std::string after;         ///< The word before it, or "#" for any number.
    int ordinal = 0;
    bool cutsWord = false;  ///< As "CON02" and "2" do in "CON02T1".

    auto operator<=>(const IdSlot&) const = default;
};

struct IdHit {
    int name = 0;
    IdPlace place;
    std::vector<int> rows;  ///< Several if the spelling cannot tell them apart.
    bool exact = false;
};

using RowsByKey = std::unordered_map<std::string, std::vector<int>>;

/// The longest ID that begins at the first piece; with no rows if there is none.
IdHit longestId(const std::string& name, std::span<const IdPiece> pieces, const RowsByKey& byKey, const Texts& ids) {
    for (; !pieces.empty(); pieces = pieces.first(pieces.size() - 1)) {
        const std::size_t end = pieces.back().end;
        const auto found = byKey.find(keyOfPieces(pieces));
        if (found == byKey.end() || (!pieces.back().number && isWordLetter(name[end]))) {
            continue;
        }
        IdHit hit{.place = {pieces.front().begin, end - pieces.front().begin}, .rows = found->second};
        // "sub-01" names the ID "01" exactly, even where the table also has "1".
        for (const std::size_t begin : {withoutSub(pieces).front().begin, pieces.front().begin}) {
            for (const int row : found->second) {
                if (ids[row] == name.substr(begin, end - begin)) {
                    hit = {.place = hit.place, .rows = {row}, .exact = true};
                }
            }
        }
        return hit;
    }
    return {};
}

std::map<IdSlot, std::vector<IdHit>> hitsBySlot(const Texts& names, const Texts& ids) {
    // As Latin-1, a name has its matches at the places of its bytes. The numbers of visits and runs are no IDs, and nor
    // is whatever follows BIDS's subject.
    static const QRegularExpression counted(QString::fromStdString(labelledWordPattern() + R"(|sub-[^_/]+\K_[^/]*)"),
                                            QRegularExpression::CaseInsensitiveOption);
    RowsByKey byKey;
    std::size_t longest = 0;
    for (const std::vector<int>& rows : groupedBy(indicesBelow(std::ssize(ids)), [&](int row) { return ids[row]; })) {
        const std::string& id = ids[rows.front()];
        for (const std::string& spelling : isMissingValue(id) ? Texts() : distinctValues({id, bareId(id)})) {
            const std::vector<IdPiece> pieces = piecesOf(spelling);
            byKey[keyOfPieces(pieces)].push_back(rows.front());
            longest = std::max(longest, pieces.size() + 1);
        }
    }
    std::map<IdSlot, std::vector<IdHit>> hits;
    for (int index = 0; index < std::ssize(names); ++index) {
        const std::string& name = names[index];
        std::vector<bool> barred(name.size());
        for (const auto& match : counted.globalMatch(QString::fromLatin1(name))) {
            std::fill(barred.begin() + match.capturedStart() + 1, barred.begin() + match.capturedEnd(), true);
        }
        const std::vector<IdPiece> pieces = piecesOf(name);
        std::map<IdSlot, int> ordinals;
        for (std::size_t start = 0; start < pieces.size(); ++start) {
            const IdPiece& piece = pieces[start];
            IdSlot slot{std::count(name.begin() + piece.begin, name.end(), '/')};
            if (start > 0 && name.find('/', pieces[start - 1].end) > piece.begin) {
                slot.after = pieces[start - 1].number ? "#" : pieces[start - 1].key;
            }
            slot.ordinal = ordinals[slot]++;
            const bool inWord = start > 0 && pieces[start - 1].end == piece.begin;
            if (barred[piece.begin] || (inWord && !piece.number)) {
                continue;
            }
            IdHit hit =
                longestId(name, std::span(pieces).subspan(start, std::min(longest, pieces.size() - start)), byKey, ids);
            // The number in "sub-pilot05" may be the ID "5", but not "sub-05".
            if (!hit.rows.empty() && (!inWord || piecesOf(ids[hit.rows.front()]).front().number)) {
                const std::size_t end = hit.place.begin + hit.place.length;
                std::fill(barred.begin() + hit.place.begin, barred.begin() + end, true);
                hit.name = index;
                slot.cutsWord = inWord || isWordLetter(name[end]);
                hits[slot].push_back(std::move(hit));
            }
        }
    }
    return hits;
}

/// The hits of the slot with the most people, and of every other that contradicts none before it.
std::map<int, IdHit> bestHits(const Texts& names, const Texts& ids, std::string& collision) {
    using Rank = std::pair<int, std::size_t>;
    std::multimap<Rank, std::pair<IdSlot, std::vector<IdHit>>, std::greater<>> ranked;
    for (auto& [slot, hits] : hitsBySlot(names, ids)) {
        Rank rank{distinctCount(convertAll(hits, &IdHit::rows)), 0};
        std::ranges::for_each(hits, [&](const IdHit& hit) { rank.second += hit.place.length; });
        // A number that every name has, as in "cc200".
        if (rank.first > 1 || hits.size() < names.size() || names.size() == 1 || slot.after.empty()) {
            ranked.emplace(rank, std::pair(slot, std::move(hits)));
        }
    }
    std::map<int, IdHit> best;
    for (const auto& [rank, found] : ranked) {
        const auto& [slot, hits] = found;
        const auto rival = std::ranges::find_if(
            hits, [&](const IdHit& hit) { return best.contains(hit.name) && best[hit.name].rows != hit.rows; });
        // "A113B" may be somebody whom the table lacks, but many such names are further scans of its people.
        IdSlot whole = slot;
        whole.cutsWord = false;
        const IdSlot& first = ranked.begin()->second.first;
        const bool further = whole == first && hits.size() > std::max<std::size_t>(1, mostOddScans(names.size()));
        if (rival == hits.end() && (!slot.cutsWord || first.cutsWord || further)) {
            std::ranges::for_each(hits, [&](const IdHit& hit) { best.try_emplace(hit.name, hit); });
        } else if (rival != hits.end() && rank == ranked.begin()->first) {
            collision = fmt::format("'{}' could be the ID '{}' or the ID '{}'.", names[rival->name],
                                    ids[best[rival->name].rows.front()], ids[rival->rows.front()]);
        }
    }
    return best;
}

}  // namespace

IdMatching matchIds(const Texts& names, const Texts& ids) {
    IdMatching matching{std::vector(names.size(), -1), std::vector<IdPlace>(names.size())};
    std::map<std::pair<int, std::string>, std::string> spellings;
    bool lenient = false;
    for (const auto& [index, hit] : bestHits(names, ids, matching.collision)) {
        const std::string& name = names[index];
        const int row = matching.rows[index] = hit.rows.front();
        const auto [begin, length] = matching.places[index] = hit.place;
        // Two spellings collide if nothing else in the paths tells their scans apart.
        const std::string spelling = name.substr(begin, length);
        const std::string& earlier =
            spellings.try_emplace({row, std::string(name).erase(begin, length)}, spelling).first->second;
        if (hit.rows.size() > 1) {
            matching.collision =
                fmt::format("'{}' could be the ID '{}' or the ID '{}'.", name, ids[row], ids[hit.rows[1]]);
        } else if (earlier != spelling) {
            matching.collision = fmt::format("Both '{}' and '{}' would be the ID '{}'.", earlier, spelling, ids[row]);
        }
        matching.exactLetters += hit.exact ? std::ssize(ids[row]) : 0;
        if (matching.rule.text.empty() || (!hit.exact && !lenient)) {
            lenient = !hit.exact;
            matching.rule = {
                fmt::format("IDs are matched to the scans' names{}",
                            lenient ? ", ignoring case, punctuation, leading zeros and 'sub'" : ""),
                {.people = {fmt::format("'{}' is '{}'", name.substr(name.rfind('/', begin) + 1), ids[row])}}};
        }
    }
    matching.people = distinctCount(matching.rows) - (contains(matching.rows, -1) ? 1 : 0);
    return matching;
}

}  // namespace cohortex
