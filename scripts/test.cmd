@echo off
rem Runs the quick tests, or with --all every test, and installs what they need. Other arguments go to pytest.
setlocal
set PYTHONUTF8=1
cd /d "%~dp0.."
set "python=python"
rem On GitHub, py would pass over the Python that setup-python chose.
if not defined pythonLocation where /q py && set "python=py -3"
%python% scripts\prepare.py --dev %* || exit /b 1
.venv\Scripts\python.exe -m pytest --numprocesses=auto %*
