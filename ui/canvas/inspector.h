#pragma once

#include "core/engine/classes/recipe.h"
#include "core/workflows/batch/apply.h"
#include "ui/canvas/canvas.h"

class QLabel;

namespace swarmseg {

/// One photo of a batch at full size, wiping between it and its classes.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(QWidget* parent = nullptr);
    ~Inspector() override { delete canvas_; } // Before the camera that it uses.

    void inspect(const GivenRecipe& recipe, const std::filesystem::path& file);

    void clear();

private:
    Camera camera_;
    Canvas* canvas_;
    QLabel* caption_;
    Jobs reading_;
};

} // namespace swarmseg
