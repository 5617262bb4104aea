#pragma once

namespace CLI {
class App;
} // namespace CLI

namespace swarmseg::cli {

// Each is in the file of its name.
void addAlgorithms(CLI::App& app);
void addSegment(CLI::App& app);
void addCompare(CLI::App& app);
void addTable(CLI::App& app);

} // namespace swarmseg::cli
