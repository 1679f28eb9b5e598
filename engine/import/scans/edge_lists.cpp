#include "engine/import/scans/edge_lists.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/files/file_names.h"
#include "engine/import/thresholds.h"
#include "engine/io/array_file.h"
#include "engine/io/files.h"
#include "engine/io/text/edge_list.h"
#include "engine/io/volume_file.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace cohortex {
namespace {

/// The regions of several lists.
class ListedRegions {
public:
    void add(const EdgeList& list, const std::string& origin) {
        for (const ListedEdge& edge : list.edges) {
            places_.insert({{edge.from, 0}, {edge.to, 0}});
        }
        requireRegionLimit(std::ssize(places_), origin);
        if (ofMatrix_.empty() && list.edges.size() == places_.size() * places_.size()) {
            for (const ListedEdge& edge : list.edges) {
                if (edge.from == edge.to) {
                    ofMatrix_.push_back(edge.from);
                }
            }
        }
    }

    /// Numbers that nearly fill a count from 0 or 1 are places, of which some have no edge. Others are an atlas's
    /// labels. Names keep the order of a list that has a row for every cell.
    void number(const std::string& origin) {
        if (places_.empty()) {
            throw Error("{} lists no edges.", origin);
        }
        Texts sorted;
        std::ranges::copy(places_ | std::views::keys, std::back_inserter(sorted));
        std::ranges::sort(sorted, naturalLess);
        const bool numbers =
            std::ranges::all_of(sorted, [](const auto& name) { return parseNumber(name).has_value(); });
        const bool counted =
            numbers && parseNumber(sorted.back()) < kMostCountedPlaces * static_cast<double>(sorted.size());
        for (const std::string& name : !numbers && ofMatrix_.size() == sorted.size() ? ofMatrix_ : sorted) {
            places_[name] = counted ? std::stoi(name) - (sorted.front() == "0" ? 0 : 1) : count_;
            count_ = places_[name] + 1;
            if (!counted) {
                names_.push_back(numbers ? '#' + name : name);
            }
        }
    }

    RawScan scanOf(const EdgeList& list, int weight, const std::string& origin) const {
        RawScan scan{{Eigen::MatrixXd::Zero(count_, count_),
                      names_,
                      {},
                      {"a list of edges is read, and an edge that it lacks is 0"}},
                     ScanForm::Matrix};
        // The mirrors are filled first, so that a direction that is listed keeps its own weight.
        for (const bool mirror : {true, false}) {
            for (const auto& [from, to, weights] : list.edges) {
                if (!places_.contains(from) || !places_.contains(to)) {
                    throw Error("{} changed while it was read.", origin);
                }
                scan.values(places_.at(mirror ? to : from), places_.at(mirror ? from : to)) =
                    weights.empty() ? 1 : weights[weight];
            }
        }
        return scan;
    }

private:
    std::map<std::string, int> places_;
    Texts ofMatrix_;
    Texts names_;  ///< Empty if the lists only count the regions.
    int count_ = 0;
};

int chosenWeight(const EdgeList& list, const std::string& wanted, const std::string& origin) {
    const Texts& names = list.weightNames;
    Decision<int> weight("variable", convertAll(indicesBelow(std::ssize(names)), [&](int column) {
                             return Decision<int>::Option{column, {names[column], "a column"}};
                         }));
    weight.keepIf([&](int column) { return nameKey(names[column]) == (wanted.empty() ? "weight" : nameKey(wanted)); },
                  "its name");
    return names.empty() ? 0 : weight.take(fmt::format("{} lists several weights for each edge.", origin));
}

}  // namespace

bool isEdgeList(const std::filesystem::path& file) {
    if (isArrayFile(file) || isVolumeFile(file)) {
        return false;
    }
    std::optional<DelimitedText> text;
    try {
        text.emplace(file, readFile(file));
    } catch (const Error&) {
        return false;  // If it is enrolled, reading it names the cause.
    }
    return readEdgeList(*text, fileEnding(file) == ".edgelist").has_value();
}

std::function<RawScan(const std::filesystem::path&)> edgeListReader(const std::vector<std::filesystem::path>& files,
                                                                    const std::string& variable, const Job& job) {
    if (!isEdgeList(files.front())) {
        return {};
    }
    const auto regions = std::make_shared<ListedRegions>();
    for (const auto& file : files) {
        job.throwIfCancelled();
        regions->add(readEdgeList(DelimitedText(file, readFile(file)), true).value(), utf8(file));
    }
    regions->number(utf8(files.front()));
    return [regions, variable](const std::filesystem::path& file) {
        const std::string bytes = readFile(file);
        const EdgeList list = readEdgeList(DelimitedText(file, bytes), true).value();
        RawScan scan = regions->scanOf(list, chosenWeight(list, variable, utf8(file)), utf8(file));
        scan.inputs = {{utf8(file), sha256(bytes)}};
        return scan;
    };
}

std::optional<ScanSource> readLongTable(const DelimitedText& text, const std::string& variable) {
    std::optional<EdgeListsOfScans> table = readEdgeListsOfScans(text);
    if (!table) {
        return std::nullopt;
    }
    const auto regions = std::make_shared<ListedRegions>();
    std::ranges::for_each(table->lists, [&](const EdgeList& list) { regions->add(list, text.name()); });
    regions->number(text.name());
    const int weight = chosenWeight(table->lists.front(), variable, text.name());
    ScanSource source{.table = table->scans};
    for (EdgeList& list : table->lists) {
        const std::string origin = fmt::format("{}, line {}", text.name(), table->scans.lines[source.entries.size()]);
        source.entries.push_back({origin, {}, [=, own = std::make_shared<const EdgeList>(std::move(list))] {
                                      return regions->scanOf(*own, weight, origin);
                                  }});
    }
    return source;
}

}  // namespace cohortex
