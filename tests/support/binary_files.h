#pragma once

#include "engine/io/array_file.h"

#include <Eigen/Core>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

// Writers of the binary formats that the product only reads.
namespace cohortex::test {

struct NpyLayout {
    bool single = false;
    bool fortranOrder = false;
    bool bigEndian = false;
};

/// An .npy file with this header and these bytes after it.
std::string rawNpy(const std::string& type, const std::string& shape, const std::string& data, bool fortran = false);
std::string npyBytes(const NamedArray& array, NpyLayout layout = {});

void writeZip(const std::filesystem::path& path, const std::map<std::string, std::string>& entries);
void writeNpz(const std::filesystem::path& path, const std::vector<NamedArray>& arrays);

enum class MatVersion { Plain5, Compressed5, Hdf73 };

/// Texts become a cell array of strings. Arrays need a shape of two or more lengths, except texts and cells.
void writeMat(const std::filesystem::path& path, const std::vector<NamedArray>& arrays,
              MatVersion version = MatVersion::Compressed5);

/// One variable, an array of `count` structures that all have these fields.
void writeMatStructures(const std::filesystem::path& path, const std::string& name, std::size_t count,
                        const std::vector<NamedArray>& fields, MatVersion version);

/// `matrix` is parcels x parcels if the name ends in .pconn.nii, and time points x parcels if in .ptseries.nii.
/// Any other ending gives a dense file.
void writeCifti(const std::filesystem::path& path, const NamedArray& matrix, const std::vector<std::string>& parcels);

/// `image` has the shape (x, y, z) or (x, y, z, time). A name that ends in .gz is compressed.
void writeVolume(const std::filesystem::path& path, const NamedArray& image,
                 const Eigen::Matrix4d& toWorld = Eigen::Matrix4d::Identity(), double repetitionTime = 2);

/// A workbook of one sheet with this XML inside its worksheet element.
void writeRawXlsx(const std::filesystem::path& path, const std::string& sheet, const std::string& sharedStrings = {},
                  const std::string& styles = {});
void writeXlsx(const std::filesystem::path& path, const std::vector<std::vector<std::string>>& rows);

}  // namespace cohortex::test
