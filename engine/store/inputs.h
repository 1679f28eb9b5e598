#pragma once

#include "engine/cohort/provenance.h"
#include "engine/core/platform.h"

namespace cohortex {

/// What a command reads. Nothing that it writes may replace any of it, or be read along with it the next time.
/// The guards throw Error, whatever --overwrite says.
class Inputs {
public:
    /// Of a cohort or a roster.
    template <typename Owner>
    static Inputs of(const Owner& owner) {
        Inputs inputs;
        inputs.add(owner.recipe.source.path);
        for (const InputFile& input : owner.inputs) {
            inputs.files_.push_back(utf8Path(input.path));
        }
        return inputs;
    }

    /// A file, or a folder that is searched for scans.
    Inputs& add(const std::filesystem::path& path);
    /// A folder of our own, whose files are all read.
    Inputs& addFilesIn(const std::filesystem::path& folder);

    bool contains(const std::filesystem::path& file) const;

    /// For files that stand alone.
    void guardFiles(const std::vector<std::filesystem::path>& files) const;
    /// For the files of a run, which a search for scans passes over.
    void guardRunFolder(const std::filesystem::path& folder, const Texts& names) const;

private:
    void guardReplacing(const std::vector<std::filesystem::path>& files) const;

    std::vector<std::filesystem::path> files_;
    std::vector<std::filesystem::path> folders_;
};

}  // namespace cohortex
