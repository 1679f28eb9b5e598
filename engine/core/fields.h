#pragma once

#include "engine/core/record.h"

#include <cstdint>
#include <type_traits>

// A stored type lists its fields once, for writing, for reading and for keys:
//
//     void fields(auto& field) {
//         field("name", name);
//         field("kind", kind, Kind::Last);  // An enumeration names its last value.
//     }
//
// Only an optional or a pointer may be absent. A member `void checkStored() const` is called after reading. A type that
// cannot list its fields overloads toRecord() and readRecord().
namespace cohortex {

template <typename Type>
Record toRecord(const Type& value);

template <typename Type>
void readRecord(const Record& record, Type& value);

/// Throws Error if the record is damaged.
template <typename Type>
Type fromRecord(const Record& record) {
    Type value;
    readRecord(record, value);
    return value;
}

inline Record toRecord(const Record& record) {
    return record;
}

inline void readRecord(const Record& record, Record& value) {
    value = record;
}

namespace stored {

template <typename Type, typename... Types>
concept OneOf = (std::is_same_v<Type, Types> || ...);

/// What a record holds as it is.
template <typename Type>
concept Native = OneOf<Type, double, std::string, std::vector<int>, std::vector<double>, Texts>;

template <typename Type>
concept Number = std::is_arithmetic_v<Type> || std::is_enum_v<Type>;

template <typename Type>
concept Doubles = OneOf<Type, Eigen::MatrixXd, Eigen::VectorXd>;

/// An optional, or a shared pointer.
template <typename Type>
concept Nullable = requires(Type value) { *value, value.reset(); };

template <typename Type>
concept List = requires(Type value) { value.begin(), value.empty(); } && !Native<Type>;

/// What becomes a record of its own.
template <typename Type>
concept Whole = !(Native<Type> || Number<Type> || Doubles<Type> || Nullable<Type> || List<Type> || OneOf<Type, Matrix>);

/// The form in which a list keeps numbers of this type.
template <typename Item>
using Wide = std::conditional_t<std::is_floating_point_v<Item>, double, int>;

}  // namespace stored

class FieldWriter {
public:
    template <typename Type>
    void operator()(const char* name, const Type& value) {
        using namespace stored;
        if constexpr (Native<Type> || OneOf<Type, Matrix>) {
            record.fields[name] = value;
        } else if constexpr (OneOf<Type, std::uint64_t>) {
            record.fields[name] = std::vector{static_cast<int>(value >> 32), static_cast<int>(value)};
        } else if constexpr (Number<Type>) {
            record.fields[name] = static_cast<double>(value);
        } else if constexpr (Doubles<Type>) {
            const std::vector<double> values(value.data(), value.data() + value.size());
            record.fields[name] = Records{{{{"rows", static_cast<double>(value.rows())}, {"values", values}}}};
        } else if constexpr (Nullable<Type>) {
            if (value) {
                (*this)(name, *value);
            }
        } else if constexpr (Whole<Type>) {
            record.fields[name].template emplace<Records>().push_back(toRecord(value));
        } else if constexpr (Number<typename Type::value_type>) {
            using Item = Wide<typename Type::value_type>;
            std::ranges::transform(value, std::back_inserter(record.fields[name].template emplace<std::vector<Item>>()),
                                   [](auto item) { return static_cast<Item>(item); });
        } else {
            std::ranges::transform(value, std::back_inserter(record.fields[name].template emplace<Records>()),
                                   [](const auto& item) { return itemRecord(item); });
        }
    }

    template <typename Type, typename Choice>
    void operator()(const char* name, const Type& value, Choice /*last*/) {
        (*this)(name, value);
    }

    Record record;

private:
    template <typename Item>
    static Record itemRecord(const Item& item) {
        if constexpr (stored::Whole<Item>) {
            return toRecord(item);
        } else if constexpr (stored::Nullable<Item>) {
            return toRecord(*item);
        } else {
            FieldWriter writer;
            writer("item", item);
            return std::move(writer.record);
        }
    }
};

class FieldReader {
public:
    explicit FieldReader(const Record& record) : record_(record) {}

    template <typename Type>
    void operator()(const char* name, Type& value) const {
        using namespace stored;
        if constexpr (Native<Type> || OneOf<Type, Matrix>) {
            value = record_.get<Type>(name);
        } else if constexpr (OneOf<Type, std::uint64_t>) {
            value = 0;
            for (const int half : record_.get<std::vector<int>>(name)) {
                value = value << 32 | static_cast<std::uint32_t>(half);
            }
        } else if constexpr (OneOf<Type, float>) {
            value = static_cast<float>(record_.get<double>(name));
        } else if constexpr (Number<Type>) {
            value = static_cast<Type>(record_.integer(name));
        } else if constexpr (Doubles<Type>) {
            const auto& values = record_.child(name).template get<std::vector<double>>("values");
            const int rows = record_.child(name).integer("rows");
            requireMatch(rows > 0 && values.size() % rows == 0 &&
                         (Type::ColsAtCompileTime != 1 || values.size() == rows));
            value = Eigen::MatrixXd::Map(values.data(), rows, std::ssize(values) / rows);
        } else if constexpr (Nullable<Type>) {
            value.reset();
            if (record_.fields.contains(name)) {
                (*this)(name, emplace(value));
            }
        } else if constexpr (Whole<Type>) {
            readRecord(record_.child(name), value);
        } else if constexpr (Number<typename Type::value_type>) {
            using Item = typename Type::value_type;
            const auto& numbers = record_.get<std::vector<Wide<Item>>>(name);
            assign(value, convertAll(numbers, [](auto number) { return static_cast<Item>(number); }));
        } else {
            assign(value, convertAll(record_.get<Records>(name), readItem<typename Type::value_type>));
        }
    }

    /// For an enumeration, or an optional or a list of one.
    template <typename Type, typename Choice>
    void operator()(const char* name, Type& value, Choice last) const {
        if constexpr (stored::List<Type>) {
            checkIndices(record_.get<std::vector<int>>(name), static_cast<int>(last) + 1);
        } else if (record_.fields.contains(name)) {
            checkIndices({record_.integer(name)}, static_cast<int>(last) + 1);
        }
        (*this)(name, value);
    }

private:
    template <typename Item>
    static Item& emplace(std::optional<Item>& value) {
        return value.emplace();
    }

    template <typename Item>
    static Item& emplace(std::shared_ptr<const Item>& value) {
        const auto made = std::make_shared<Item>();
        value = made;
        return *made;
    }

    template <typename Items, typename Item>
    static void assign(Items& list, std::vector<Item> items) {
        if constexpr (requires { list.clear(); }) {
            list = Items(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
        } else {
            requireMatch(items.size() == list.size());
            std::ranges::move(items, list.begin());
        }
    }

    template <typename Item>
    static Item readItem(const Record& record) {
        Item item;
        if constexpr (stored::Whole<Item>) {
            readRecord(record, item);
        } else if constexpr (stored::Nullable<Item>) {
            readRecord(record, emplace(item));
        } else {
            FieldReader{record}("item", item);
        }
        return item;
    }

    const Record& record_;
};

template <typename Type>
Record toRecord(const Type& value) {
    FieldWriter writer;
    const_cast<Type&>(value).fields(writer);  // The writer changes nothing.
    return std::move(writer.record);
}

template <typename Type>
void readRecord(const Record& record, Type& value) {
    const FieldReader reader(record);
    value.fields(reader);
    if constexpr (requires { value.checkStored(); }) {
        value.checkStored();
    }
}

}  // namespace cohortex
