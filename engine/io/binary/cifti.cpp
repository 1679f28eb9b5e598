#include "engine/io/binary/cifti.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/io/binary/nifti_file.h"
#include "engine/io/binary/numbers.h"

#include <QXmlStreamReader>
#include <array>
#include <cmath>

namespace cohortex {
namespace {

constexpr int kCiftiExtension = 32;

struct CiftiAxis {
    QString type;
    std::vector<std::string> parcels;
    double seconds = 0;  ///< Between the points of a series.

    bool holds(const char* what) const { return type == QString("CIFTI_INDEX_TYPE_") + what; }
};

std::array<CiftiAxis, 2> parseCiftiAxes(const std::string& extension) {
    std::array<CiftiAxis, 2> axes;
    QXmlStreamReader xml(QByteArray::fromStdString(extension).trimmed());
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.name() != u"MatrixIndicesMap") {
            continue;
        }
        const QString dimensions = xml.attributes().value("AppliesToMatrixDimension").toString();
        CiftiAxis axis{xml.attributes().value("IndicesMapToDataType").toString()};
        if (xml.attributes().value("SeriesUnit") == u"SECOND") {
            axis.seconds = xml.attributes().value("SeriesStep").toDouble() *
                           std::pow(10.0, xml.attributes().value("SeriesExponent").toInt());
        }
        for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
            if (xml.name() == u"Parcel") {
                axis.parcels.push_back(xml.attributes().value("Name").toString().toStdString());
            }
        }
        for (int dimension = 0; dimension < 2; ++dimension) {
            if (dimensions.contains(QString::number(dimension))) {
                axes[dimension] = axis;
            }
        }
    }
    if (xml.hasError()) {
        throw Error("It has no sound CIFTI description of its rows and columns.");
    }
    return axes;
}

void requireCiftiLength(const CiftiAxis& axis, std::int64_t length) {
    const bool parcels = axis.holds("PARCELS");
    const int limit = parcels ? kMaxRegions : kMaxTimePoints;
    if (length > limit) {
        throw Error("It has {} {}, and the limit is {}.", length, parcels ? "parcels" : "time points", limit);
    }
    if (parcels && length != std::ssize(axis.parcels)) {
        throw Error("Its header states {} parcels, and it names {}.", length, axis.parcels.size());
    }
}

}  // namespace

// The description decides what a file is, since nibabel leaves the intent code unset unless told.
std::vector<NamedArray> readCifti(const std::filesystem::path& path) {
    NiftiFile file(path);
    const auto [first, second] = parseCiftiAxes(file.extension(kCiftiExtension));
    if (first.holds("BRAIN_MODELS") || second.holds("BRAIN_MODELS")) {
        throw Error("It is a dense CIFTI file, with values for vertices and not for regions. Parcellate it first, "
                    "for instance with wb_command -cifti-parcellate.");
    }
    const bool connectivity = first.holds("PARCELS") && second.holds("PARCELS") && first.parcels == second.parcels;
    const bool timeFirst = first.holds("SERIES") && second.holds("PARCELS");
    if (!connectivity && !timeFirst && !(first.holds("PARCELS") && second.holds("SERIES"))) {
        throw Error("It holds neither parcels by the same parcels (pconn) nor time by parcels (ptseries).");
    }
    const auto& size = file.header().size;
    requireCiftiLength(first, size[4]);
    requireCiftiLength(second, size[5]);
    file.requireWhole();

    NamedArray data{connectivity ? "connectivity" : "timeseries",
                    {static_cast<std::size_t>(size[4]), static_cast<std::size_t>(size[5])}};
    data.values.resize(size[4] * size[5]);
    file.read(data.values);
    if (connectivity || timeFirst) {
        data.values = toRowMajor(data.values, data.shape);
    } else {
        std::swap(data.shape[0], data.shape[1]);
    }
    const auto& names = timeFirst ? second.parcels : first.parcels;
    std::vector<NamedArray> arrays = {std::move(data), {.name = "names", .shape = {names.size()}, .texts = names}};
    if (const double seconds = first.seconds + second.seconds; seconds > 0) {
        arrays.push_back({kRepetitionTimeArray, {1}, {seconds}});
    }
    return arrays;
}

}  // namespace cohortex
