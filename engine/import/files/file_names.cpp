#include "engine/import/files/file_names.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace cohortex {

std::string fileEnding(const std::filesystem::path& file) {
    std::string last = lowered(utf8(file.extension()));
    const std::string both = lowered(utf8(file.stem().extension())) + last;
    static const std::set<std::string> doubled = {".nii.gz",      ".pconn.nii",  ".ptseries.nii",
                                                  ".pscalar.nii", ".dconn.nii",  ".dtseries.nii",
                                                  ".dscalar.nii", ".dlabel.nii", ".mtx.nii"};
    return doubled.contains(both) ? both : last;
}

std::string fileStem(const std::filesystem::path& file) {
    const std::string name = fileName(file);
    return name.substr(0, name.size() - fileEnding(file).size());
}

bool isTextFile(const std::filesystem::path& file) {
    static const std::set<std::string> endings = {".csv", ".tsv",  ".txt",      ".1d",   ".dat",
                                                  ".ssv", ".edge", ".edgelist", ".node", ".xlsx"};
    return endings.contains(fileEnding(file));
}

std::optional<std::filesystem::path> companionFile(const std::filesystem::path& scan,
                                                   std::initializer_list<const char*> endings) {
    const std::string name = fileName(scan);
    for (std::size_t end = name.rfind('.'); end != std::string::npos && end > 0;
         end = name.find_last_of("_.", end - 1)) {
        for (const char* ending : endings) {
            std::error_code missing;
            if (auto file = scan.parent_path() / utf8Path(name.substr(0, end) + ending);
                std::filesystem::exists(file, missing)) {
                return file;
            }
        }
    }
    return std::nullopt;
}

bool mentions(const std::string& text, const char* expression) {
    // Compiling an expression takes far longer than using it.
    static std::mutex mutex;
    static std::map<std::string, QRegularExpression> compiled;
    std::unique_lock lock(mutex);
    const QRegularExpression& pattern =
        compiled.try_emplace(expression, expression, QRegularExpression::CaseInsensitiveOption).first->second;
    lock.unlock();
    return QString::fromStdString(text).contains(pattern);
}

std::size_t sharedPrefixLength(const std::vector<std::string>& names) {
    if (names.size() < 2) {
        return 0;
    }
    const std::string& first = names.front();
    std::size_t length = first.size();
    for (const std::string& name : names) {
        length = std::min<std::size_t>(length, std::ranges::mismatch(first, name).in1 - first.begin());
    }
    while (length > 0 && isWordLetter(first[length - 1])) {
        --length;
    }
    return length;
}

std::size_t sharedSuffixLength(const std::vector<std::string>& names) {
    std::vector<std::string> reversed = names;
    for (std::string& name : reversed) {
        std::ranges::reverse(name);
    }
    return sharedPrefixLength(reversed);
}

bool isWordLetter(char letter) {
    return static_cast<unsigned char>(letter) > 127 || QChar(letter).isLetterOrNumber();
}

}  // namespace cohortex
