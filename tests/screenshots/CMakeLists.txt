add_executable(screenshots EXCLUDE_FROM_ALL screenshots.cpp ../journeys/journey.cpp)
target_link_libraries(screenshots PRIVATE cohortex_ui Qt6::Test)
