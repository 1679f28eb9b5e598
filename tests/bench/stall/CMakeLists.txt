add_executable(stall_bench EXCLUDE_FROM_ALL stall_bench.cpp ../../journeys/journey.cpp)
target_link_libraries(stall_bench PRIVATE cohortex_ui Qt6::Test)
