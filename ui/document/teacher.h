#pragma once

#include "core/workflows/teaching/project_lessons.h"
#include "ui/document/document.h"
#include "ui/document/view_state.h"

namespace swarmseg {

/// Keeps the project's model in step with its strokes, and then finds out how good it is. A new model is no
/// step of the history: it belongs to the stroke that called for it. It also gives teaching a view of its
/// own.
class Teacher : public QObject {
    Q_OBJECT

public:
    Teacher(Document& document, ViewState& view);

    bool busy() const { return learning_.busy() || reviewing_.busy(); }
    const Jobs& learning() const { return learning_; }
    /// The strokes stay, and so does the model from before them.
    void cancelLearning();
    /// None until it is known for the model that the project has.
    const std::optional<HeldOutAccuracy>& accuracy() const { return accuracy_; }
    /// The index of the photo that most needs strokes; likewise.
    std::optional<std::size_t> nextPhoto() const { return nextPhoto_; }
    /// Why the model cannot follow the strokes; mostly empty.
    const QString& obstacle() const { return obstacle_; }

Q_SIGNALS:
    void changed();
    /// The user has gone to clusters or regions, which do not use the model.
    void modelLeft();

private:
    /// What the accuracy and the next photo are of.
    struct Reviewed {
        Key strokes;
        Path open;
        std::size_t photoCount;

        bool operator==(const Reviewed&) const = default;
    };

    void followTask();
    void follow();
    void learnStrokes(Key strokes);
    void review();
    void forgetReview();

    Document& document_;
    ViewState& view_;
    std::optional<View> viewBefore_; ///< To go back to; none unless the user is teaching.
    std::shared_ptr<LessonStore> store_ = std::make_shared<LessonStore>();
    std::optional<Key> beingLearnt_; ///< It stays if learning fails, so that it is not tried again and again.
    std::optional<Reviewed> reviewed_;
    std::optional<HeldOutAccuracy> accuracy_;
    std::optional<std::size_t> nextPhoto_;
    QString obstacle_;
    Jobs learning_;
    Jobs reviewing_;
};

} // namespace swarmseg
