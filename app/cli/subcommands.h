#pragma once

namespace CLI {
class App;
} // namespace CLI

namespace swarmseg::cli {

// Each is in the file of its name.
void addAlgorithms(CLI::App& app);
void addSegment(CLI::App& app);
void addSelect(CLI::App& app);
void addCount(CLI::App& app);
void addCompare(CLI::App& app);
void addTable(CLI::App& app);
void addFit(CLI::App& app);
void addTeach(CLI::App& app);
void addApply(CLI::App& app);
void addObjective(CLI::App& app);
void addStudy(CLI::App& app);
void addSensitivity(CLI::App& app); // With addStudy.

} // namespace swarmseg::cli
