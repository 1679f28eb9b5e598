#include "tests/support/binary_files.h"

#include "engine/core/error.h"
#include "engine/core/platform.h"

#include <QString>
#include <algorithm>
#include <cstring>
#include <fmt/ranges.h>
#include <matio.h>
#include <nifti2_io.h>
#include <zip.h>

namespace cohortex::test {
namespace {

template <typename Item>
std::vector<Item> inColumnOrder(const std::vector<Item>& items, const std::vector<std::size_t>& shape) {
    std::vector<Item> reordered(items.size());
    for (std::size_t target = 0; target < items.size(); ++target) {
        std::size_t source = 0;
        std::size_t rest = target;
        for (const std::size_t length : shape) {
            source = source * length + rest % length;
            rest /= length;
        }
        reordered[target] = items[source];
    }
    return reordered;
}

template <typename Value>
std::string bytesOf(const Value& value, bool reversed = false) {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
    return reversed ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
}

std::string numberBytes(const NamedArray& array, NpyLayout layout) {
    std::string data;
    for (const double value : layout.fortranOrder ? inColumnOrder(array.values, array.shape) : array.values) {
        data += layout.single ? bytesOf(static_cast<float>(value), layout.bigEndian) : bytesOf(value, layout.bigEndian);
    }
    return data;
}

std::string escapedXml(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

matvar_t* matlabText(const std::string& text) {
    std::u16string letters = QString::fromStdString(text).toStdU16String();
    std::vector<std::size_t> shape{1, letters.size()};
    return Mat_VarCreate(nullptr, MAT_C_CHAR, MAT_T_UINT16, 2, shape.data(), letters.data(), 0);
}

matvar_t* matlabVariable(const NamedArray& array) {
    std::vector<std::size_t> shape = array.shape;
    std::vector<matvar_t*> cells;
    std::ranges::transform(array.texts, std::back_inserter(cells), matlabText);
    std::ranges::transform(array.cells, std::back_inserter(cells), matlabVariable);
    if (cells.empty()) {
        return Mat_VarCreate(array.name.c_str(), MAT_C_DOUBLE, MAT_T_DOUBLE, static_cast<int>(shape.size()),
                             shape.data(), inColumnOrder(array.values, shape).data(), 0);
    }
    if (shape.size() < 2) {
        shape = {1, cells.size()};
    }
    return Mat_VarCreate(array.name.c_str(), MAT_C_CELL, MAT_T_CELL, static_cast<int>(shape.size()), shape.data(),
                         static_cast<void*>(inColumnOrder(cells, shape).data()), 0);
}

void writeMatlabVariables(const std::filesystem::path& path, const std::vector<matvar_t*>& variables,
                          MatVersion version) {
    mat_t* file = Mat_CreateVer(utf8(path).c_str(), nullptr, version == MatVersion::Hdf73 ? MAT_FT_MAT73 : MAT_FT_MAT5);
    if (!file) {
        throw Error("Cannot write {}", utf8(path));
    }
    for (matvar_t* variable : variables) {
        Mat_VarWrite(file, variable, version == MatVersion::Compressed5 ? MAT_COMPRESSION_ZLIB : MAT_COMPRESSION_NONE);
        Mat_VarFree(variable);
    }
    Mat_Close(file);
}

void writeNifti(const std::filesystem::path& path, const std::string& bytes) {
    znzFile file = znzopen(utf8(path).c_str(), "wb", path.extension() == ".gz");
    if (!file) {
        throw Error("Cannot write {}", utf8(path));
    }
    znzwrite(bytes.data(), 1, bytes.size(), file);
    znzclose(file);
}

}  // namespace

std::string rawNpy(const std::string& type, const std::string& shape, const std::string& data, bool fortran) {
    const std::string header =
        fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': ({}), }}\n", type, fortran ? "True" : "False", shape);
    return std::string("\x93NUMPY\1\0", 8) + bytesOf(static_cast<std::uint16_t>(header.size())) + header + data;
}

std::string npyBytes(const NamedArray& array, NpyLayout layout) {
    if (array.texts.empty()) {
        return rawNpy(fmt::format("'{}f{}'", layout.bigEndian ? '>' : '<', layout.single ? 4 : 8),
                      fmt::format("{},", fmt::join(array.shape, ", ")), numberBytes(array, layout),
                      layout.fortranOrder);
    }
    const std::size_t width = std::ranges::max(array.texts, {}, &std::string::size).size() + 1;
    std::string data;
    for (const std::string& text : array.texts) {
        std::u32string letters = QString::fromStdString(text).toStdU32String();
        letters.resize(width);
        data.append(reinterpret_cast<const char*>(letters.data()), width * sizeof(char32_t));
    }
    return rawNpy(fmt::format("'<U{}'", width), fmt::format("{},", array.texts.size()), data);
}

void writeZip(const std::filesystem::path& path, const std::map<std::string, std::string>& entries) {
    zip_t* archive = zip_open(utf8(path).c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    if (!archive) {
        throw Error("Cannot write {}", utf8(path));
    }
    for (const auto& [name, contents] : entries) {
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, contents.data(), contents.size(), 0), 0);
    }
    zip_close(archive);
}

void writeNpz(const std::filesystem::path& path, const std::vector<NamedArray>& arrays) {
    std::map<std::string, std::string> entries;
    for (const NamedArray& array : arrays) {
        entries[array.name + ".npy"] = npyBytes(array);
    }
    writeZip(path, entries);
}

void writeMat(const std::filesystem::path& path, const std::vector<NamedArray>& arrays, MatVersion version) {
    std::vector<matvar_t*> variables;
    std::ranges::transform(arrays, std::back_inserter(variables), matlabVariable);
    writeMatlabVariables(path, variables, version);
}

void writeMatStructures(const std::filesystem::path& path, const std::string& name, std::size_t count,
                        const std::vector<NamedArray>& fields, MatVersion version) {
    std::vector<const char*> names(fields.size());
    std::ranges::transform(fields, names.begin(), [](const NamedArray& field) { return field.name.c_str(); });
    std::vector<std::size_t> shape{1, count};
    matvar_t* structures = Mat_VarCreateStruct(name.c_str(), 2, shape.data(), names.data(), fields.size());
    for (std::size_t index = 0; index < count; ++index) {
        for (const NamedArray& field : fields) {
            Mat_VarSetStructFieldByName(structures, field.name.c_str(), index, matlabVariable(field));
        }
    }
    writeMatlabVariables(path, {structures}, version);
}

void writeCifti(const std::filesystem::path& path, const NamedArray& matrix, const std::vector<std::string>& parcels) {
    const bool connectivity = utf8(path).ends_with(".pconn.nii");
    const bool dense = !connectivity && !utf8(path).ends_with(".ptseries.nii");
    std::string xml = R"(<CIFTI Version="2"><Matrix>)";
    if (!connectivity) {
        xml += R"(<MatrixIndicesMap AppliesToMatrixDimension="0" IndicesMapToDataType="CIFTI_INDEX_TYPE_SERIES"/>)";
    }
    xml += fmt::format(R"(<MatrixIndicesMap AppliesToMatrixDimension="{}" IndicesMapToDataType="CIFTI_INDEX_TYPE_{}">)",
                       connectivity ? "0,1" : "1", dense ? "BRAIN_MODELS" : "PARCELS");
    for (const std::string& parcel : parcels) {
        xml += fmt::format(R"(<Parcel Name="{}"><Vertices>1</Vertices></Parcel>)", escapedXml(parcel));
    }
    xml += "</MatrixIndicesMap></Matrix></CIFTI>";
    xml.resize(xml.size() / 16 * 16 + 24);
    const std::string extension =
        bytesOf(1) + bytesOf(static_cast<int>(xml.size() + 8)) + bytesOf(NIFTI_ECODE_CIFTI) + xml;

    nifti_2_header header{
        .sizeof_hdr = sizeof header,
        .magic = {'n', '+', '2', 0, '\r', '\n', '\032', '\n'},
        .datatype = DT_FLOAT32,
        .bitpix = 32,
        .dim = {6, 1, 1, 1, 1, static_cast<int>(matrix.shape[0]), static_cast<int>(matrix.shape[1]), 1},
        .vox_offset = static_cast<int>(sizeof header + extension.size()),
        .intent_code = connectivity ? 3003 : (dense ? 3002 : 3004)};
    writeNifti(path, bytesOf(header) + extension + numberBytes(matrix, {.single = true, .fortranOrder = true}));
}

void writeVolume(const std::filesystem::path& path, const NamedArray& image, const Eigen::Matrix4d& toWorld,
                 double repetitionTime) {
    nifti_1_header header{.sizeof_hdr = sizeof header,
                          .dim = {static_cast<short>(image.shape.size())},
                          .datatype = DT_FLOAT32,
                          .bitpix = 32,
                          .pixdim = {1, 1, 1, 1, static_cast<float>(repetitionTime)},
                          .vox_offset = sizeof header + 4,
                          .xyzt_units = NIFTI_UNITS_MM | NIFTI_UNITS_SEC,
                          .sform_code = NIFTI_XFORM_MNI_152,
                          .magic = "n+1"};
    std::ranges::copy(image.shape, &header.dim[1]);
    Eigen::RowVector4f::Map(header.srow_x) = toWorld.row(0).cast<float>();
    Eigen::RowVector4f::Map(header.srow_y) = toWorld.row(1).cast<float>();
    Eigen::RowVector4f::Map(header.srow_z) = toWorld.row(2).cast<float>();
    writeNifti(path, bytesOf(header) + bytesOf(0) + numberBytes(image, {.single = true, .fortranOrder = true}));
}

void writeRawXlsx(const std::filesystem::path& path, const std::string& sheet, const std::string& sharedStrings,
                  const std::string& styles) {
    writeZip(path, {{"xl/workbook.xml",
                     R"(<workbook xmlns:r="r"><sheets><sheet name="Subjects" r:id="a"/></sheets></workbook>)"},
                    {"xl/_rels/workbook.xml.rels",
                     R"(<Relationships><Relationship Id="a" Type="t/worksheet" Target="/xl/worksheets/sheet1.xml"/>)"
                     R"(<Relationship Id="c" Type="t/styles" Target="styles.xml"/>)"
                     R"(<Relationship Id="b" Type="t/sharedStrings" Target="sharedStrings.xml"/></Relationships>)"},
                    {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"},
                    {"xl/sharedStrings.xml", "<sst>" + sharedStrings + "</sst>"},
                    {"xl/worksheets/sheet1.xml", "<worksheet>" + sheet + "</worksheet>"}});
}

void writeXlsx(const std::filesystem::path& path, const std::vector<std::vector<std::string>>& rows) {
    std::string sheet;
    std::string sharedStrings;
    int count = 0;
    for (const auto& row : rows) {
        sheet += "<row>";
        for (const std::string& cell : row) {
            sheet += fmt::format(R"(<c t="s"><v>{}</v></c>)", count++);
            sharedStrings += fmt::format("<si><t>{}</t></si>", escapedXml(cell));
        }
        sheet += "</row>";
    }
    writeRawXlsx(path, "<sheetData>" + sheet + "</sheetData>", sharedStrings);
}

}  // namespace cohortex::test
