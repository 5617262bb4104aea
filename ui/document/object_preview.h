#pragma once

#include "ui/document/document.h"
#include "ui/document/view_state.h"

namespace swarmseg {

/// What the picture shows of a selection beyond its run: what a mark would take, and the soft edge. It also
/// gives selecting a view of its own.
class ObjectPreview : public QObject {
    Q_OBJECT

public:
    ObjectPreview(Document& document, ViewState& view);

    /// Shows what that mark would change, once that is known. With none, nothing shows.
    void tryMark(const std::optional<Mark>& mark);
    /// Shows the pixels of a stroke that is being drawn.
    void showStroke(const Scene::Hint& stroke);
    bool busy() const { return trying_.busy() || softening_.busy(); }
    /// If that is cancelled, the preview keeps the edge that it has.
    Jobs& softening() { return softening_; }

private:
    void followTask();
    void startTrial();
    void soften();

    Document& document_;
    ViewState& view_;
    std::optional<View> viewOfClusters_; ///< To go back to; none unless the user is selecting.
    std::optional<Mark> wanted_;
    std::optional<Mark> tried_;
    std::weak_ptr<const Run> run_;
    std::pair<Selecting, std::vector<ClassId>> softened_; ///< What the soft edge is of, or is being made for.
    std::weak_ptr<const Photo> softenedPicture_;
    Jobs trying_;
    Jobs softening_;
};

} // namespace swarmseg
