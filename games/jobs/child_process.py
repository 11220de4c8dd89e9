from games.core.child_process import run_in_subprocess

__all__ = ["run_in_subprocess"]
