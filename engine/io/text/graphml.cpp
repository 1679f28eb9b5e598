#include "engine/io/text/graphml.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"
#include "engine/io/files.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <map>

namespace cohortex {
namespace {

struct GraphKey {
    std::string name;
    bool ofEdges = false;
    bool numeric = false;
};

struct GraphElement {
    std::string id;  ///< Of a node, or of an edge's source.
    std::string target;
    std::map<std::string, std::string>
        data;  ///< By name, since NetworkX gives an attribute a key for each of its types.
};

struct GraphDocument {
    std::map<std::string, GraphKey> keys;
    std::vector<GraphElement> nodes;
    std::vector<GraphElement> edges;
    bool directed = false;
};

GraphDocument parseGraphMl(const std::string& bytes) {
    GraphDocument graph;
    QXmlStreamReader xml(QByteArray::fromStdString(bytes));
    const auto attribute = [&](const char* name) {
        return xml.attributes().value(QLatin1String(name)).toString().toStdString();
    };
    GraphElement* open = nullptr;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            open = xml.isEndElement() ? nullptr : open;
        } else if (xml.name() == u"key") {
            graph.keys[attribute("id")] = {attribute(xml.attributes().hasAttribute("attr.name") ? "attr.name" : "id"),
                                           attribute("for") == "edge",
                                           contains(Texts{"int", "long", "float", "double"}, attribute("attr.type"))};
        } else if (xml.name() == u"graph") {
            graph.directed = attribute("edgedefault") == "directed";
        } else if (xml.name() == u"node") {
            open = &graph.nodes.emplace_back(GraphElement{attribute("id")});
        } else if (xml.name() == u"edge") {
            open = &graph.edges.emplace_back(GraphElement{attribute("source"), attribute("target")});
        } else if (xml.name() == u"data" && open) {
            const std::string key = graph.keys[attribute("key")].name;
            open->data[key] = xml.readElementText(QXmlStreamReader::SkipChildElements).trimmed().toStdString();
        }
    }
    if (xml.hasError()) {
        throw Error("It is no sound GraphML, at line {}: {}", xml.lineNumber(), xml.errorString().toStdString());
    }
    if (graph.nodes.size() < 2) {
        throw Error("It holds no graph of several nodes.");
    }
    requireRegionLimit(std::ssize(graph.nodes), "The graph");
    return graph;
}

/// Sorts nodes that only have numbers by them, since NetworkX writes nodes as they were added.
Texts orderAndNameNodes(GraphDocument& graph) {
    static const QRegularExpression igraphPrefix(R"(^n(?=\d+$))");
    const auto key = std::ranges::find_if(graph.keys, [](const auto& one) {
        return !one.second.ofEdges && contains(Texts{"name", "label", "dn_name"}, one.second.name);
    });
    const auto nameOf = [&](const GraphElement& node) {
        const bool named = key != graph.keys.end() && node.data.contains(key->second.name);
        return named ? node.data.at(key->second.name)
                     : QString::fromStdString(node.id).remove(igraphPrefix).toStdString();
    };
    Texts names = convertAll(graph.nodes, nameOf);
    if (!std::ranges::all_of(names, [](const std::string& name) { return parseNumber(name).has_value(); })) {
        return names;
    }
    std::ranges::stable_sort(graph.nodes, naturalLess, nameOf);
    names = convertAll(graph.nodes, nameOf);
    const double first = parseNumber(names.front()).value_or(0);
    const bool counted = first <= 1 && parseNumber(names.back()) == first + static_cast<double>(names.size() - 1);
    return counted ? Texts() : convertAll(names, [](const std::string& name) { return '#' + name; });
}

/// Without a `key`, every edge is 1.
NamedArray matrixOfGraph(const GraphDocument& graph, const std::string& key) {
    const std::size_t size = graph.nodes.size();
    std::map<std::string, std::size_t> places;
    for (const GraphElement& node : graph.nodes) {
        places.emplace(node.id, places.size());
    }
    NamedArray matrix{key.empty() ? "edges" : key, {size, size}, std::vector<double>(size * size)};
    for (const GraphElement& edge : graph.edges) {
        const auto weight = key.empty() ? 1.0 : edge.data.contains(key) ? cellNumber(edge.data.at(key)) : 0.0;
        if (!places.contains(edge.id) || !places.contains(edge.target) || !weight) {
            throw Error("The edge from '{}' to '{}' {}.", edge.id, edge.target,
                        weight ? "ends at no node" : "has a weight that is not a number");
        }
        double& cell = matrix.values[places[edge.id] * size + places[edge.target]];
        if (cell != 0) {
            throw Error("The edge from '{}' to '{}' is listed twice.", edge.id, edge.target);
        }
        cell = *weight;
        if (!graph.directed) {
            matrix.values[places[edge.target] * size + places[edge.id]] = *weight;
        }
    }
    return matrix;
}

}  // namespace

std::vector<NamedArray> readGraphMl(const std::filesystem::path& path) {
    GraphDocument graph = parseGraphMl(readFile(path));
    const Texts names = orderAndNameNodes(graph);
    std::vector<NamedArray> arrays;
    for (const auto& [id, key] : graph.keys) {
        if (key.ofEdges && key.numeric && std::ranges::count(arrays, key.name, &NamedArray::name) == 0) {
            arrays.push_back(matrixOfGraph(graph, key.name));
        }
    }
    if (arrays.empty()) {
        arrays.push_back(matrixOfGraph(graph, {}));
    }
    if (!names.empty()) {
        arrays.push_back({.name = "names", .shape = {names.size()}, .texts = names});
    }
    return arrays;
}

}  // namespace cohortex
