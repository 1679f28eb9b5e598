#pragma once

#include "engine/model/description/method_text.h"

namespace cohortex {

void describeNetwork(MethodText& text);
void describeComponents(MethodText& text);
void describeLinear(MethodText& text);
void describeCpm(MethodText& text);
void describeCovariates(MethodText& text);

}  // namespace cohortex
