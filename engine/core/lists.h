#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

namespace cohortex {

using Texts = std::vector<std::string>;

/// `convert` applied to each item.
template <typename Item, typename Convert>
auto convertAll(const std::vector<Item>& items, const Convert& convert) {
    std::vector<std::decay_t<std::invoke_result_t<Convert, const Item&>>> converted;
    converted.reserve(items.size());
    for (const Item& item : items) {
        converted.push_back(std::invoke(convert, item));
    }
    return converted;
}

/// 0, 1 and so on, up to count - 1.
inline std::vector<int> indicesBelow(std::ptrdiff_t count) {
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

/// The indices below `count` for which `holds` is true.
template <typename Predicate>
std::vector<int> indicesWhere(std::ptrdiff_t count, const Predicate& holds) {
    std::vector<int> indices = indicesBelow(count);
    std::erase_if(indices, [&](int index) { return !holds(index); });
    return indices;
}

template <typename Item>
std::vector<Item> itemsAt(const std::vector<Item>& items, const std::vector<int>& indices) {
    return convertAll(indices, [&](int index) -> Item { return items[index]; });
}

/// At most `most` of the items, at even intervals.
inline std::vector<int> evenSample(const std::vector<int>& items, std::size_t most) {
    const std::size_t count = std::min(items.size(), most);
    return convertAll(indicesBelow(count), [&](int place) { return items[place * items.size() / count]; });
}

template <typename Items, typename Item>
bool contains(const Items& items, const Item& item) {
    return std::ranges::find(items, item) != items.end();
}

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

/// A number for each key, from 0 and in the order of first appearance. Equal keys share one.
template <typename Key>
std::vector<int> numbered(const std::vector<Key>& keys) {
    std::map<Key, int> numbers;
    return convertAll(keys, [&](const Key& key) { return numbers.try_emplace(key, numbers.size()).first->second; });
}

template <typename Item>
int distinctCount(const std::vector<Item>& items) {
    return static_cast<int>(std::set(items.begin(), items.end()).size());
}

/// The items in lists of those with one key, in the order of first appearance.
template <typename KeyOf>
std::vector<std::vector<int>> groupedBy(const std::vector<int>& items, const KeyOf& keyOf) {
    std::vector<std::vector<int>> lists;
    for (std::size_t index = 0; const int list : numbered(convertAll(items, keyOf))) {
        lists.resize(std::max<std::size_t>(lists.size(), list + 1));
        lists[list].push_back(items[index++]);
    }
    return lists;
}

}  // namespace cohortex
