#include "engine/io/binary/matlab.h"

#include "engine/core/error.h"
#include "engine/core/lists.h"
#include "engine/core/platform.h"
#include "engine/io/binary/guards.h"
#include "engine/io/binary/matlab_check.h"
#include "engine/io/binary/matlab_copy.h"
#include "engine/io/binary/matlab_outline.h"
#include "engine/io/binary/numbers.h"

#include <QString>
#include <algorithm>
#include <matio.h>
#include <memory>
#include <mutex>

namespace cohortex {
namespace {

constexpr int kMaxNesting = 16;

/// Neither HDF5 nor matio's log is thread-safe.
std::mutex matioMutex;
bool matioComplained = false;

/// Some of matio's failures reach only the log. Its message is const in newer versions.
template <typename Character>
void noteComplaint(int level, Character* /*message*/) {
    matioComplained |= level <= (MATIO_LOG_LEVEL_CRITICAL);
}

NumberType matlabNumberType(matio_types type) {
    using enum NumberType::Kind;
    const bool real = type == MAT_T_DOUBLE || type == MAT_T_SINGLE;
    const bool hasSign = type == MAT_T_INT8 || type == MAT_T_INT16 || type == MAT_T_INT32 || type == MAT_T_INT64;
    return {real ? Real : (hasSign ? Signed : Unsigned), Mat_SizeOf(type)};
}

class MatlabReader {
public:
    explicit MatlabReader(const std::filesystem::path& path)
        : guard_(fileBytes(path)), contents_(checkMatlab(path)), copy_(readableMatlabCopy(path, contents_)) {
        Mat_LogInitFunc("cohortex", noteComplaint);
        file_.reset(Mat_Open((copy_ ? copy_->fileName().toStdString() : utf8(path)).c_str(), MAT_ACC_RDONLY));
        if (!file_) {
            throw Error("It is cut off or damaged.");
        }
    }

    std::vector<NamedArray> readAll() {
        // Version 5 is checked already, and is read as it comes, since each of its headers holds on to a decompressor.
        const bool outlinesFirst = Mat_GetVersion(file_.get()) == MAT_FT_MAT73;
        std::vector<Variable> waiting;
        std::vector<Outline> outlines;
        int count = 0;
        for (; Variable variable{Mat_VarReadNextInfo(file_.get()), Mat_VarFree}; ++count) {
            // The unnamed variable is MATLAB's own store of objects.
            if (!variable->name || !*variable->name) {
                continue;
            }
            if (outlinesFirst) {
                outlineMatlab(variable->name, *variable, outlines);
                waiting.push_back(std::move(variable));
            } else {
                add(variable->name, *variable, 0);
            }
        }
        requireScansWithinLimits(outlines);
        for (Variable& variable : waiting) {
            add(variable->name, *variable, 0);
            variable.reset();
        }
        if (count < std::ssize(contents_.variables)) {
            throw Error("It is damaged: only {} of its {} variables can be read.", count, contents_.variables.size());
        }
        if (arrays_.empty()) {
            throw Error("It holds no real numbers or text. MATLAB's tables and string objects can be read only by "
                        "MATLAB: convert them with table2array or cellstr.");
        }
        return std::move(arrays_);
    }

private:
    using Variable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

    void add(const std::string& name, matvar_t& variable, int depth) {
        if (variable.class_type == MAT_C_STRUCT && depth < kMaxNesting) {
            addFields(name, variable, depth);
        } else {
            keep(name, convert(variable, depth));
        }
    }

    void addFields(const std::string& name, matvar_t& structure, int depth) {
        const std::size_t count = claimElements(structure, sizeof(NamedArray));
        char* const* fields = Mat_VarGetStructFieldnames(&structure);
        for (unsigned field = 0; fields && structure.data && field < Mat_VarGetNumberOfFields(&structure); ++field) {
            const std::string fieldName = fmt::format("{}.{}", name, fields[field] ? fields[field] : "");
            const auto member = [&](std::size_t index) {
                return Mat_VarGetStructFieldByIndex(&structure, field, index);
            };
            if (count != 1) {
                addMembers(fieldName, structure, convertAll(indicesBelow(static_cast<std::ptrdiff_t>(count)), member),
                           depth);
            } else if (member(0)) {
                add(fieldName, *member(0), depth + 1);
            }
        }
    }

    /// `members` has one field's value in each element of an array of structures, or null. Structures among them are
    /// followed down to their own fields.
    void addMembers(const std::string& name, const matvar_t& outer, const std::vector<matvar_t*>& members, int depth) {
        const auto length = [](const matvar_t* one) {
            return one && one->class_type == MAT_C_STRUCT && one->data
                       ? static_cast<std::size_t>(elementCount(shapeOf(*one)))
                       : 0;
        };
        matvar_t* longest = members.empty() ? nullptr : std::ranges::max(members, {}, length);
        if (length(longest) == 0 || depth >= kMaxNesting) {
            keep(name, gather(outer, [&](std::size_t index) { return members[index]; }, depth));
            return;
        }
        char* const* fields = Mat_VarGetStructFieldnames(longest);
        const std::size_t count = claimElements(*longest, sizeof(NamedArray));
        for (std::size_t element = 0; element < count; ++element) {
            for (unsigned field = 0; fields && field < Mat_VarGetNumberOfFields(longest) && fields[field]; ++field) {
                const auto inner = [&](matvar_t* one) {
                    return element < length(one) ? Mat_VarGetStructFieldByName(one, fields[field], element) : nullptr;
                };
                addMembers(
                    fmt::format("{}{}.{}", name, count > 1 ? fmt::format("({})", element + 1) : "", fields[field]),
                    outer, convertAll(members, inner), depth + 1);
            }
        }
    }

    void keep(const std::string& name, NamedArray array) {
        if (!array.values.empty() || !array.texts.empty() || !array.cells.empty()) {
            array.name = name;
            arrays_.push_back(std::move(array));
        }
    }

    /// Empty for what is neither real numbers nor text.
    NamedArray convert(matvar_t& variable, int depth) {
        if (variable.isComplex || depth >= kMaxNesting || elementCount(shapeOf(variable)) == 0) {
            return {};
        }
        switch (variable.class_type) {
        case MAT_C_CELL:
            return gather(
                variable, [&](int index) { return variable.data ? Mat_VarGetCell(&variable, index) : nullptr; }, depth);
        case MAT_C_CHAR:
            return text(variable);
        case MAT_C_SPARSE:
            return sparse(variable);
        default:
            return variable.class_type >= MAT_C_DOUBLE && variable.class_type <= MAT_C_UINT64 ? dense(variable)
                                                                                              : NamedArray{};
        }
    }

    /// Texts and cells keep their places, so an empty cell stays an empty entry.
    template <typename Member>
    NamedArray gather(const matvar_t& container, const Member& member, int depth) {
        const std::size_t count = claimElements(container, sizeof(NamedArray));
        std::vector<NamedArray> cells(count);
        std::vector<std::string> texts(count);
        NamedArray array{.shape = shapeOf(container)};
        bool anyText = false;
        bool anyNumbers = false;
        for (std::size_t index = 0; index < count; ++index) {
            NamedArray cell = member(index) ? convert(*member(index), depth + 1) : NamedArray{};
            if (cell.texts.size() == 1) {
                texts[index] = std::move(cell.texts.front());
                anyText = true;
            } else if (!cell.values.empty() || !cell.cells.empty()) {
                cells[index] = std::move(cell);
                anyNumbers = true;
            }
        }
        if (anyText) {
            array.texts = toRowMajor(texts, array.shape);
        }
        if (anyNumbers) {
            array.cells = toRowMajor(cells, array.shape);
        }
        return array;
    }

    NamedArray dense(matvar_t& variable) {
        std::vector<double> values(claimElements(variable, sizeof(double)));
        load(variable);
        const NumberType type = matlabNumberType(variable.data_type);
        requireIntact(variable.nbytes >= values.size() * type.bytes, variable);
        decodeNumbers(variable.data, type, values);
        return {.shape = shapeOf(variable), .values = toRowMajor(values, shapeOf(variable))};
    }

    NamedArray sparse(matvar_t& variable) {
        NamedArray array{.shape = shapeOf(variable)};
        requireIntact(array.shape.size() == 2, variable);
        const std::size_t count = claimElements(variable, sizeof(double));
        load(variable);
        const auto& stored = *static_cast<const mat_sparse_t*>(variable.data);
        std::vector<double> entries(stored.data ? stored.ndata : 0);
        decodeNumbers(stored.data, matlabNumberType(variable.data_type), entries);
        const std::size_t columns = array.shape[1];
        requireIntact(stored.jc && stored.njc > columns, variable);
        array.values.resize(count);
        for (std::size_t column = 0; column < columns; ++column) {
            for (std::size_t entry = stored.jc[column]; entry < stored.jc[column + 1]; ++entry) {
                requireIntact(entry < entries.size() && entry < stored.nir && stored.ir[entry] < array.shape[0],
                              variable);
                array.values[stored.ir[entry] * columns + column] = entries[entry];
            }
        }
        return array;
    }

    /// Each row of a character matrix is one text, padded with blanks.
    NamedArray text(matvar_t& variable) {
        const std::size_t count = claimElements(variable, sizeof(std::string));
        load(variable);
        const auto* bytes = static_cast<const char*>(variable.data);
        const auto size = static_cast<qsizetype>(variable.nbytes);
        const QString letters = variable.data_size == sizeof(char16_t)
                                    ? QString(static_cast<const QChar*>(variable.data), size / 2)
                                    : QString::fromUtf8(bytes, size);
        const auto rows = static_cast<qsizetype>(std::min(variable.dims[0], count));
        NamedArray array{.shape = {static_cast<std::size_t>(rows)}};
        for (qsizetype row = 0; row < rows; ++row) {
            QString line;
            for (qsizetype index = row; index < letters.size(); index += rows) {
                line += letters[index];
            }
            array.texts.push_back(line.remove(QChar::Null).trimmed().toStdString());
        }
        return array;
    }

    std::size_t claimElements(const matvar_t& variable, std::size_t bytesEach) {
        const double count = elementCount(shapeOf(variable));
        guard_.claim(count * static_cast<double>(bytesEach));
        return static_cast<std::size_t>(count);
    }

    void load(matvar_t& variable) {
        matioComplained = false;
        const bool loaded = variable.data || Mat_VarReadDataAll(file_.get(), &variable) == 0;
        requireIntact(loaded && variable.data && !matioComplained, variable);
    }

    static void requireIntact(bool intact, const matvar_t& variable) {
        if (!intact) {
            throw Error("Its variable '{}' is damaged.", variable.name ? variable.name : "");
        }
    }

    SizeGuard guard_;
    MatlabContents contents_;
    std::unique_ptr<QTemporaryFile> copy_;
    std::unique_ptr<mat_t, int (*)(mat_t*)> file_{nullptr, Mat_Close};
    std::vector<NamedArray> arrays_;
};

}  // namespace

std::vector<NamedArray> readMatlab(const std::filesystem::path& path) {
    const std::scoped_lock lock(matioMutex);
    return MatlabReader(path).readAll();
}

}  // namespace cohortex
