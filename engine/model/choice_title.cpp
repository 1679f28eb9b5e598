#include "engine/model/choice_title.h"

#include "engine/core/text.h"

#include <algorithm>
#include <map>

namespace cohortex {

std::string choiceTitle(const std::string& value) {
    static const std::map<std::string, std::string> titles{{"combat", "ComBat"},
                                                           {"relu", "ReLU"},
                                                           {"adam", "Adam"},
                                                           {"both", "correlation and tangent"},
                                                           {"both-log", "correlation and log"}};
    std::string title = titles.contains(value) ? titles.at(value) : value;
    if (!parseNumber(value)) {
        std::ranges::replace(title, '-', ' ');
    }
    return title;
}

}  // namespace cohortex
